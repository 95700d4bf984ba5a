# The versions point at two Services.
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.k8s.io}
spec:
  group: metrics.k8s.io
  version: v1
  service: {namespace: kube-system, name: adapter}
status:
  conditions: [{type: Available, status: "True"}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io}
spec:
  group: metrics.k8s.io
  version: v1beta1
  service: {namespace: kube-system, name: metrics-server}
