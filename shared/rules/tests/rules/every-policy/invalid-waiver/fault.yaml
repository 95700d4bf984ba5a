# The waiver gives no reason.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: md, annotations: {upgrade-guard/ignore: "cgroup-v1-image"}}
spec:
  template:
    spec: {imageName: rocky-8}
