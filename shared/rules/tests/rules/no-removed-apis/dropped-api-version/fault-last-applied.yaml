# kubectl last applied it at a version that the target drops.
settings: {serverVersion: "1.31", targetVersion: "1.32"}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: batch, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"flowcontrol.apiserver.k8s.io/v1beta3"}'}}
