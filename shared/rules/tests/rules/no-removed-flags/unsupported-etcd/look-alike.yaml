# One minor behind what kubeadm would install.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.37.0
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        local:
          imageTag: 3.6.8-0
