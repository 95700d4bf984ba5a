# A ClusterResourceSet gives prod an API version that 1.37 no longer serves.
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: volume-classes
  namespace: prod
spec:
  strategy: Reconcile
  clusterSelector:
    matchLabels: {storage: csi}
  resources:
    - kind: ConfigMap
      name: volume-classes
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: volume-classes
  namespace: prod
data:
  fast.yaml: |
    apiVersion: storage.k8s.io/v1beta1
    kind: VolumeAttributesClass
    metadata:
      name: fast
    driverName: csi.hetzner.cloud
    parameters:
      tier: fast
