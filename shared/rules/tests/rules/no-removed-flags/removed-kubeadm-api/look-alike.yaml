# It reads v1beta4.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.37.0
  kubeadmConfigSpec:
    files:
    - path: /etc/kubeadm.yml
      content: |
        apiVersion: kubeadm.k8s.io/v1beta4
        kind: ClusterConfiguration
