# A plugin with a similar name.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.31.0
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
        - {name: enable-admission-plugins, value: "NodeRestriction,PersistentVolumeClaimResize"}
