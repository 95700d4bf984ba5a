# UnlimitedSwap is gone in 1.30.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.30.0
  kubeadmConfigSpec:
    files:
    - path: /etc/kubernetes/kubelet.yaml
      content: |
        apiVersion: kubelet.config.k8s.io/v1beta1
        kind: KubeletConfiguration
        memorySwap: {swapBehavior: UnlimitedSwap}
