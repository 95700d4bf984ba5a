# With a target, each place that has to move is named.
settings: {targetVersion: "1.37"}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: md}
spec:
  clusterName: c
  template:
    spec:
      version: v1.36.2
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
      - export V=$(echo v1.36.2 | sed 's/^v//')
      - export SERIES=$(echo v1.36.2 | sed 's/^v//' | awk -F . '{print $1 "." $2}')
      - echo "deb https://pkgs.k8s.io/core:/stable:/v$SERIES/deb/ /" | sudo tee /etc/apt/sources.list.d/k8s.list
      - apt-get install -y kubelet="$V-*" kubeadm="$V-*"
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: md}
spec:
  template:
    spec: {imageName: ubuntu-24.04}
