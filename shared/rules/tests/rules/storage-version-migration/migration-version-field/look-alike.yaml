# v1alpha1 had one.
settings: {targetVersion: "1.34"}
---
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
apiVersion: storagemigration.k8s.io/v1alpha1
kind: StorageVersionMigration
metadata: {name: widgets}
spec:
  resource: {group: example.com, resource: widgets, version: v1}
