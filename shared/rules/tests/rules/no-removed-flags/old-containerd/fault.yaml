# The commands install containerd 1.7.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.37.0
  kubeadmConfigSpec:
    preKubeadmCommands:
    - apt-get install -y containerd.io=1.7.26-1
