apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata:
  name: waived
  annotations:
    upgrade-guard/ignore: |
      ipvs-mode: moving in March
      unknown-image, cgroup-v1-image: rebuilt: see OPS-1
spec:
  template:
    spec: {imageName: rocky-8}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata:
  name: stated
  annotations: {upgrade-guard/cgroup: v1}
spec:
  template:
    spec: {imageName: snapshot-1}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata:
  name: by-setting
spec:
  template:
    spec: {imageName: golden-7}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata:
  name: old-by-setting
spec:
  template:
    spec: {imageName: golden-el8-7}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: AcmeMachineTemplate
metadata: {name: acme}
spec:
  template:
    spec: {disk: {image: centos-7}}
