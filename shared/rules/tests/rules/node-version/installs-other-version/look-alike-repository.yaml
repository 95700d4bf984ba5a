# Only the signing key is of an old minor, and the image has a number of its own.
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
      - curl -fsSL https://pkgs.k8s.io/core:/stable:/v1.28/deb/Release.key | gpg --dearmor -o /k.gpg
      - zypper ar https://pkgs.k8s.io/core:/stable:/v1.37/rpm/ k8s
      - zypper in -y kubelet-1.37.0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: md}
spec:
  template:
    spec: {imageName: golden-1.33.0}
