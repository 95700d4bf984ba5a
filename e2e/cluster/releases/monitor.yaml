mode: monitor
namespaceSelector: {matchLabels: {e2e/release: monitor}}
rbac: {create: false}
policies:
  # A namespaceSelector does not keep these from cluster-wide objects.
  metrics-v1-apiservice: {enabled: false}
  storage-version-migration: {enabled: false}
  # Four whole releases would not fit into the PolicyServer's ConfigMap.
  node-version: {enabled: false}
  no-removed-apis: {enabled: false}
  no-removed-flags: {enabled: false}
  static-pod-no-api-refs: {enabled: false}
  # A setting of every shape. The PolicyServer would not start if the schema took one that a module refuses.
  no-ipvs:
    settings:
      denyNew: false
      levels: {empty-proxy-mode: off, unsupported-nftables: "off", ipvs-mode: warning}
  require-cgroupv2-image:
    settings:
      onUnverified: ignore
      images: {"golden-*": v2}
      imageFields: {metal.invalid/v1/RackTemplate: spec.template.spec.image}
  version-skew:
    settings: {serverVersion: v1.34.3}
