# RKE2 applies what is in its folder of manifests.
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: RKE2ControlPlane
metadata: {name: cp}
spec:
  version: v1.32.1+rke2r1
  files:
  - path: /var/lib/rancher/rke2/server/manifests/a.yaml
    content: |
      apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
      kind: FlowSchema
      metadata: {name: batch}
