policy: no-removed-apis
fleet: fleet.yaml
steps:
  - say: Bump the control plane from 1.36 to 1.37. A ClusterResourceSet gives its cluster a v1beta1 VolumeAttributesClass.
    apply: &bump
      kind: KubeadmControlPlane
      metadata: {name: control-plane}
      spec: {version: v1.37.1}
    denied: {rule: dropped-api-version, path: 'data["storage.yaml"]'}
  - say: Rewrite the manifest as v1.
    apply:
      kind: ConfigMap
      metadata: {name: storage}
      data:
        storage.yaml: "{apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: fast}}"
  - say: The same bump again.
    apply: *bump
---
kind: KubeadmControlPlane
metadata: {name: control-plane}
spec: {version: v1.36.2}
status: {version: v1.36.2}
---
kind: Cluster
metadata: {name: prod, labels: {storage: csi}}
---
apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata: {name: storage, namespace: prod}
spec:
  clusterSelector: {matchLabels: {storage: csi}}
  resources: [{kind: ConfigMap, name: storage}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: storage, namespace: prod}
data:
  storage.yaml: "{apiVersion: storage.k8s.io/v1beta1, kind: VolumeAttributesClass, metadata: {name: fast}}"
