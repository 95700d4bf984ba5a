# An earlier migration of the resource still runs.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  versions:
  - {name: v1alpha1, served: true, storage: false}
  - {name: v1, served: true, storage: true}
status:
  storedVersions: [v1]
---
apiVersion: storagemigration.k8s.io/v1
kind: StorageVersionMigration
metadata: {name: earlier}
spec:
  resource: {group: example.com, resource: widgets}
status:
  conditions: [{type: Running, status: "True"}]
---
apiVersion: storagemigration.k8s.io/v1
kind: StorageVersionMigration
metadata: {name: widgets}
spec:
  resource: {group: example.com, resource: widgets}
