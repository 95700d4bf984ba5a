# The mode is still to be filled in.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.36.0
  kubeadmConfigSpec:
    files:
    - path: /run/kubeadm/kubeadm.yaml
      content: |
        apiVersion: kubeproxy.config.k8s.io/v1alpha1
        kind: KubeProxyConfiguration
        mode: ${MODE}
