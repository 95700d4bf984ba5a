# It is no longer served, but still registered.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - {name: runtime-config, value: "flowcontrol.apiserver.k8s.io/v1beta3=true"}
