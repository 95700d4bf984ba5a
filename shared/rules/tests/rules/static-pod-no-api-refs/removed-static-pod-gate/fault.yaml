# The gate is gone in 1.37.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.37.0
  kubeadmConfigSpec:
    joinConfiguration:
      nodeRegistration:
        kubeletExtraArgs:
        - {name: feature-gates, value: "PreventStaticPodAPIReferences=false"}
