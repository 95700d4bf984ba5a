# The managed add-on stayed behind.
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata: {name: eks}
spec:
  version: v1.34
  addons:
  - {name: coredns, version: v1.11.4-eksbuild.2}
  - {name: kube-proxy, version: v1.30.6-eksbuild.1}
