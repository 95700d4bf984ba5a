# The migrator cut the list after a failure.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  versions:
  - {name: v1alpha1, served: true, storage: false}
  - {name: v1, served: true, storage: true}
status:
  storedVersions: [v1]
  conditions: [{type: StorageMigrating, status: "False", reason: MigrationFailed}]
