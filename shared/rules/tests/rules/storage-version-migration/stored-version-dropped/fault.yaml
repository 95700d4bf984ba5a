# v1alpha1 is dropped while it is stored.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  versions:
  - {name: v1, served: true, storage: true}
status:
  storedVersions: [v1alpha1, v1]
