# kubeadm lost this gate in 1.33.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.33.0
  kubeadmConfigSpec:
    clusterConfiguration:
      featureGates: {EtcdLearnerMode: true}
