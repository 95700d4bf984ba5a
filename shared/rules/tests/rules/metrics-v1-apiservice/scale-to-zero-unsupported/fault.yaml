# Scaling to zero is off by default in 1.36.
settings: {targetVersion: "1.36"}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  minReplicas: 0
  metrics: [{type: External}]
