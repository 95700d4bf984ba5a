# v1 has taken the place of v1beta1.
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.k8s.io}
spec:
  group: metrics.k8s.io
  version: v1
  service: {namespace: kube-system, name: metrics-server}
status:
  conditions: [{type: Available, status: "True"}]
