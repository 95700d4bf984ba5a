# Fixed: the manifest is v1, which has the same fields.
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
    apiVersion: storage.k8s.io/v1
    kind: VolumeAttributesClass
    metadata:
      name: fast
    driverName: csi.hetzner.cloud
    parameters:
      tier: fast
