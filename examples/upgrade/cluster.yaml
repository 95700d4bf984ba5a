# One small Hetzner cluster on its way from 1.36 to 1.37. The control plane's version has just been
# raised, and the workers are next. Kubernetes accepts all of it, but three things need an edit.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: shop-control-plane, namespace: shop}
spec:
  version: v1.37.1 # was v1.36.2
  replicas: 3
  kubeadmConfigSpec:
    preKubeadmCommands:
      # 1. The version is written here too, and stayed behind.
      - export KUBERNETES_VERSION=1.36.2
      - apt-get install -y kubelet="$KUBERNETES_VERSION-*" kubeadm="$KUBERNETES_VERSION-*"
      # 2. kube-proxy still has this mode in 1.37. Try a later target.
      - |
        cat >> /run/kubeadm/kubeadm.yaml <<EOF
        ---
        apiVersion: kubeproxy.config.k8s.io/v1alpha1
        kind: KubeProxyConfiguration
        mode: ipvs
        EOF
  machineTemplate:
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: shop}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: shop-workers, namespace: shop}
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: cloud-provider, value: external}
            # 3. Harmless on today's workers. The kubelet of 1.37 exits at this flag.
            - {name: enable-load-reader, value: "false"}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: shop-workers, namespace: shop}
spec:
  clusterName: shop
  replicas: 3
  selector: {matchLabels: {pool: workers}}
  template:
    metadata: {labels: {pool: workers}}
    spec:
      clusterName: shop
      version: v1.36.2
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: shop-workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: shop}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: shop, namespace: shop}
spec:
  template:
    spec: {type: cpx32, imageName: ubuntu-24.04}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: shop, namespace: shop}
spec:
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: shop-control-plane}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HetznerCluster, name: shop}
