# It is given another file.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.29.0
  kubeadmConfigSpec:
    files:
    - path: /etc/kubernetes/scheduler.yaml
      content: |
        apiVersion: kubescheduler.config.k8s.io/v1beta3
        kind: KubeSchedulerConfiguration
    clusterConfiguration:
      scheduler:
        extraArgs:
        - {name: config, value: "/config/other.yaml"}
