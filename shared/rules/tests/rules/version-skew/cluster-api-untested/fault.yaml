# v1.11 ends at 1.34.
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata: {name: control-plane-kubeadm}
providerName: kubeadm
type: ControlPlaneProvider
version: v1.11.11
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.35.0
