# An annotation says what the name does not.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: md, annotations: {upgrade-guard/cgroup: v2}}
spec:
  template:
    spec: {imageName: golden-42}
