export default {
  extends: ["stylelint-config-standard"],
  rules: {
    // CodeMirror's classes are in camel case.
    "selector-class-pattern": "^((cm|tok)-.+|[a-z]+(-[a-z]+)*)$",
    // Rules are grouped by component, and those of different components never meet on one element.
    "no-descending-specificity": null,
  },
};
