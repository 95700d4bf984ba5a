# References span files, so the hook checks the whole tree, not only the files that changed.
- id: upgrade-guard
  name: upgrade-guard
  description: Refuses manifests that would break a Kubernetes upgrade.
  language: script
  entry: integrations/upgrade-guard check
  files: (?i)(\.(ya?ml|json|tpl|env)|kustomization)$
  pass_filenames: false
