# v1.12.2 does not.
apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3
kind: Provider
metadata: {name: control-plane-kubeadm}
providerName: kubeadm
type: ControlPlaneProvider
version: v1.12.2
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {name: cp}
spec:
  version: v1.36.0
