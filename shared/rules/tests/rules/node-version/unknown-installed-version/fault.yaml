# The version is whatever a server answers.
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: md}
spec:
  clusterName: c
  template:
    spec:
      version: v1.37.0
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: md}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: md}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: md}
spec:
  template:
    spec:
      preKubeadmCommands:
      - V=$(curl -s https://dl.k8s.io/release/stable.txt)
      - curl -LO https://dl.k8s.io/release/$V/bin/linux/amd64/kubelet
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: md}
spec:
  template:
    spec: {imageName: ubuntu-24.04}
