policy: metrics-v1-apiservice
steps:
  - say: Register the metrics API at v1. metrics-server 0.9 serves only v1beta1.
    apply:
      apiVersion: apiregistration.k8s.io/v1
      kind: APIService
      metadata: {name: v1.metrics.k8s.io}
      spec:
        group: metrics.k8s.io
        version: v1
        service: {name: metrics-server, namespace: kube-system}
    denied: {rule: metrics-v1-unserved, path: spec.service}
  - say: Register v1beta1, which the autoscaler of 1.37 reads.
    apply:
      apiVersion: apiregistration.k8s.io/v1
      kind: APIService
      metadata: {name: v1beta1.metrics.k8s.io}
      spec:
        group: metrics.k8s.io
        version: v1beta1
        service: {name: metrics-server, namespace: kube-system}
---
apiVersion: v1
kind: Service
metadata: {name: metrics-server, namespace: kube-system}
spec:
  selector: {k8s-app: metrics-server}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: metrics-server, namespace: kube-system}
spec:
  template:
    metadata:
      labels: {k8s-app: metrics-server}
    spec:
      containers: [{name: metrics-server, image: "registry.k8s.io/metrics-server/metrics-server:v0.9.0"}]
