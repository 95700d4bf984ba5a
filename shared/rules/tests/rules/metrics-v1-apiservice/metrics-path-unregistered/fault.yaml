# A container calls v1, which is not registered.
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io}
spec:
  group: metrics.k8s.io
  version: v1beta1
  service: {namespace: kube-system, name: metrics-server}
---
apiVersion: v1
kind: Pod
metadata: {name: top}
spec:
  containers:
  - command: [kubectl, get, --raw, /apis/metrics.k8s.io/v1/nodes]
