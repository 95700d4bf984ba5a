# kubeadm 1.36 passes flags that 3.5 lacks.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.36.0
  kubeadmConfigSpec:
    clusterConfiguration:
      etcd:
        local:
          imageTag: 3.5.26-0
