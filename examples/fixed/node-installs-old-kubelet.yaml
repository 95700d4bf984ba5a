# Fixed: the commands install the version that the pool declares.
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: api
  namespace: prod
spec:
  clusterName: prod
  replicas: 3
  selector:
    matchLabels: {pool: api}
  template:
    metadata:
      labels: {pool: api}
    spec:
      clusterName: prod
      version: v1.37.1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: api
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: HCloudMachineTemplate
        name: api
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: api
  namespace: prod
spec:
  template:
    spec:
      preKubeadmCommands:
        - KUBERNETES_VERSION=1.37.1
        - echo "deb https://pkgs.k8s.io/core:/stable:/v${KUBERNETES_VERSION%.*}/deb/ /" > /etc/apt/sources.list.d/kubernetes.list
        - apt-get update
        - apt-get install -y kubelet="$KUBERNETES_VERSION-*" kubeadm="$KUBERNETES_VERSION-*"
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - name: cloud-provider
              value: external
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata:
  name: api
  namespace: prod
spec:
  template:
    spec:
      type: cpx32
      imageName: ubuntu-24.04
