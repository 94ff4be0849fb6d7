site_name: Our platform
theme:
  name: material
  # Otherwise the theme fetches its font from another host.
  font: false
  features: [content.code.copy]
markdown_extensions:
- pymdownx.highlight: {anchor_linenums: true, line_spans: __span, pygments_lang_class: true}
- pymdownx.superfences
extra_javascript:
- skewlab/embed.js
