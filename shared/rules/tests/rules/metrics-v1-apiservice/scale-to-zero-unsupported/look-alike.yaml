# The clusters turn the gate on.
settings: {targetVersion: "1.36", scaleToZeroGate: true}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  minReplicas: 0
  metrics: [{type: External}]
