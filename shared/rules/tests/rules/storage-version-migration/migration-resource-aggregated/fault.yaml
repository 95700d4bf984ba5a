# Another server answers for this group.
apiVersion: storagemigration.k8s.io/v1
kind: StorageVersionMigration
metadata: {name: widgets}
spec:
  resource: {group: metrics.k8s.io, resource: pods}
