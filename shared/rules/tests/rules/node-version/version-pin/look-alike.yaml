# A class takes the version from a builtin.
settings: {targetVersion: "1.37"}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: c}
spec:
  topology:
    classRef: {name: k}
    version: v1.36.2
    workers:
      machineDeployments: [{class: w, name: md}]
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {name: k}
spec:
  workers:
    machineDeployments:
    - class: w
      bootstrap:
        templateRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: md}
  patches:
  - name: version
    definitions:
    - selector:
        apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
        kind: KubeadmConfigTemplate
        matchResources: {machineDeploymentClass: {names: [w]}}
      jsonPatches:
      - op: add
        path: /spec/template/spec/preKubeadmCommands/0
        valueFrom: {template: "V={{ .builtin.machineDeployment.version }}"}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata: {name: md}
spec:
  template:
    spec:
      preKubeadmCommands:
      - apt-get install -y kubelet=${V#v}-1.1
