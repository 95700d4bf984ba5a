# The version was raised to 1.37, and the image still holds the kubelet of 1.36.
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cache
  namespace: prod
spec:
  clusterName: prod
  replicas: 3
  selector:
    matchLabels: {pool: cache}
  template:
    metadata:
      labels: {pool: cache}
    spec:
      clusterName: prod
      version: v1.37.1
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: cache
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: HCloudMachineTemplate
        name: cache
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: cache
  namespace: prod
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - name: cloud-provider
              value: external
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata:
  name: cache
  namespace: prod
spec:
  template:
    spec:
      type: cpx32
      imageName: ubuntu-2404-kube-v1.36.2
