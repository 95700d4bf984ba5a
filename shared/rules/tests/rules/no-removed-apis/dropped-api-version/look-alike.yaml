# The same version of another kind is served, and a CRD only mentions the old one.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.32.0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: c, labels: {addons: cni}}
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: cp}
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: addons}
spec:
  clusterSelector: {matchLabels: {addons: cni}}
  resources: [{kind: ConfigMap, name: addons}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: addons}
data:
  all.yaml: |
    apiVersion: flowcontrol.apiserver.k8s.io/v1
    kind: FlowSchema
    metadata: {name: batch}
    ---
    apiVersion: example.com/v1beta3
    kind: FlowSchema
    metadata: {name: own}
    spec: {target: {apiVersion: policy/v1beta1}}
