# Taking the pin out goes from 3.4 to 3.6.
request: {operation: UPDATE}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        local:
          imageTag: 3.4.30-0
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        local:
          dataDir: /var/lib/etcd
