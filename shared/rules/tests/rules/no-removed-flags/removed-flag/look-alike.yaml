# The controller manager keeps it.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.33.0
  kubeadmConfigSpec:
    clusterConfiguration:
      controllerManager:
        extraArgs:
        - {name: cloud-provider, value: "external"}
