# The scheduler is two minors behind.
settings: {serverVersion: "1.36"}
---
apiVersion: v1
kind: Pod
metadata: {name: kube-scheduler-a, namespace: kube-system, annotations: {kubernetes.io/config.source: file}}
spec:
  containers:
  - {name: kube-scheduler, image: "registry.k8s.io/kube-scheduler:v1.34.0"}
