# Nothing tells the version of the API server.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: kube-proxy, namespace: kube-system}
spec:
  template:
    spec:
      containers:
      - {name: kube-proxy, image: "registry.k8s.io/kube-proxy:v1.36.0"}
