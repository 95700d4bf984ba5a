# It mounts a file of the node.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.34.0
  kubeadmConfigSpec:
    files:
    - path: /etc/kubernetes/manifests/kms.yaml
      content: |
        apiVersion: v1
        kind: Pod
        spec:
          volumes:
          - {name: key, hostPath: {path: /etc/kms}}
