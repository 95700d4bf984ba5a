# The installer says which Talos it is. Before 1.11 only the tools refuse.
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: TalosControlPlane
metadata: {name: cp}
spec:
  version: v1.34.0
  infrastructureTemplate: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: md}
  controlPlaneConfig:
    controlplane:
      talosVersion: v1.7
      strategicPatches:
      - |
        machine: {install: {image: "ghcr.io/siderolabs/installer:v1.10.5"}}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: HCloudMachineTemplate
metadata: {name: md}
spec:
  template:
    spec: {imageName: metal}
