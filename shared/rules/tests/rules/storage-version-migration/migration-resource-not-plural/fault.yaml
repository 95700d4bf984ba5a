# The resource is a singular.
apiVersion: storagemigration.k8s.io/v1
kind: StorageVersionMigration
metadata: {name: widgets}
spec:
  resource: {resource: secret}
