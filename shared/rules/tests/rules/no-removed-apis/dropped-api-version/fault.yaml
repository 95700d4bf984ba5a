# A ClusterResourceSet gives the cluster an API version that 1.32 dropped.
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
    apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
    kind: FlowSchema
    metadata: {name: batch}
