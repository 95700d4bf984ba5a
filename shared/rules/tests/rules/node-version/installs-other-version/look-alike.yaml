# The script installs over an older image, and kubectl and crictl may be of any version.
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
      - export V=$(echo v1.37.0 | sed 's/^v//')
      - export SERIES=$(echo v1.37.0 | sed 's/^v//' | awk -F . '{print $1 "." $2}')
      - echo "deb https://pkgs.k8s.io/core:/stable:/v$SERIES/deb/ /" | sudo tee /etc/apt/sources.list.d/k8s.list
      - apt-get install -y kubelet="$V-*" kubeadm="$V-*"
      - apt-get install -y kubectl=1.33.0-1.1 cri-tools=1.30.0-1.1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: md}
spec:
  template:
    spec: {imageName: ubuntu-2404-kube-v1.35.1}
