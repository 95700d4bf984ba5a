# With no Pod there is no CPU to wake it.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  minReplicas: 0
  metrics: [{type: Resource}]
