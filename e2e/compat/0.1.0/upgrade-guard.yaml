# Every key of format 1.
targetVersion: "1.37"
levels: {cgroup-v1-override: error, old-containerd: off, ipvs-mode: warning}
onUnverified: deny
allowWaivers: true
lookupUser: system:serviceaccount:kubewarden:policy-server
denyNew: false
treatPodsAsStatic: false
images: {"golden-*": v2, "golden-el8-?": v1}
imageFields:
  infrastructure.cluster.x-k8s.io/v1alpha1/AcmeMachineTemplate: spec.template.spec.disk.image
serverVersion: "1.36"
requireV1: true
scaleToZeroGate: true
