# Even set to false, the group version stops the API server.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.36.0
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - {name: runtime-config, value: "api/all=true,scheduling.k8s.io/v1alpha1=false"}
