# Every chart value of format 1.
profile: management
mode: protect
targetVersion: "1.37"
registry: registry.example.com/guard
settings: {onUnverified: deny, allowWaivers: false}
policies:
  no-ipvs:
    enabled: true
    mode: monitor
    version: 0.1.0
    settings: {denyNew: false, levels: {ipvs-mode: warning}}
  version-skew: {digest: "sha256:abababababababababababababababababababababababababababababababab"}
  no-removed-flags: {enabled: false}
kubewardenNamespace: admission
policyServer: {name: guard, serviceAccount: guard-server}
auditScanner: {enabled: true, serviceAccount: guard-scanner}
rbac: {create: true}
failurePolicy: Fail
timeoutSeconds: 20
namespaceSelector:
  matchLabels: {guarded: "yes"}
