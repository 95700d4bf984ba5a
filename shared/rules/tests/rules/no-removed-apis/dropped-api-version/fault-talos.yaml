# Talos applies its inline manifests.
apiVersion: controlplane.cluster.x-k8s.io/v1alpha3
kind: TalosControlPlane
metadata: {name: cp}
spec:
  version: v1.32.0
  infrastructureTemplate: {apiGroup: infrastructure.cluster.x-k8s.io, kind: HCloudMachineTemplate, name: md}
  controlPlaneConfig:
    controlplane:
      talosVersion: v1.7
      strategicPatches:
      - |
        cluster:
          inlineManifests:
          - name: flow
            contents: |
              apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
              kind: FlowSchema
              metadata: {name: batch}
