policy: node-version
fleet: fleet.yaml
steps:
  - say: Bump the pool md-0 from 1.34 to 1.35. Its commands still install 1.34.3.
    apply: &bump
      kind: MachineDeployment
      metadata: {name: md-0}
      spec: {template: {spec: {version: v1.35.4}}}
    denied: {rule: installs-other-version, path: "preKubeadmCommands[0]"}
  - say: Change the version in the commands. The template may go first.
    apply:
      kind: KubeadmConfigTemplate
      metadata: {name: md-0}
      spec:
        template:
          spec:
            preKubeadmCommands:
              - KUBERNETES_VERSION=1.35.4
              - apt-get install -y kubelet="$KUBERNETES_VERSION-*" kubeadm="$KUBERNETES_VERSION-*"
    warnings: [installs-other-version]
  - say: The same bump again.
    apply: *bump
---
kind: KubeadmConfigTemplate
metadata: {name: md-0}
spec:
  template:
    spec:
      preKubeadmCommands:
        - KUBERNETES_VERSION=1.34.3
        - apt-get install -y kubelet="$KUBERNETES_VERSION-*" kubeadm="$KUBERNETES_VERSION-*"
