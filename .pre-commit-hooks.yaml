# A check judges the manifests together, so it gets paths as `args`, and not the files that changed.
- id: skewlab-check
  name: skewlab check
  description: Plays the manifests on a simulated cluster. Builds Skewlab with Cargo on first use.
  language: script
  entry: integrations/pre-commit.sh
  args: [.]
  pass_filenames: false
  files: (?i)\.(ya?ml|json|tf|tfvars|tpl|tgz|env|properties)$
- id: skewlab-check-system
  name: skewlab check
  description: Plays the manifests on a simulated cluster, with the skewlab that is on PATH.
  language: system
  entry: skewlab check
  args: [.]
  pass_filenames: false
  files: (?i)\.(ya?ml|json|tf|tfvars|tpl|tgz|env|properties)$
