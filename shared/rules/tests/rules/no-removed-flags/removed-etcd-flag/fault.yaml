# kubeadm 1.37 installs etcd 3.7.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.37.0
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        local:
          extraArgs: [{name: experimental-initial-corrupt-check, value: "true"}]
