//! One cluster, written in each of the ways that GitOps teams write it.

use crate::support::*;

/// A control plane and the pool `md`, whose commands install `pin`.
pub fn pinned(version: &str, pin: &str, image: &str) -> String {
    let commands = format!(
        "preKubeadmCommands:\n- export RELEASE={pin} # the kubelet's\n- apt-get install -y kubelet=$RELEASE-* kubeadm=$RELEASE-*\n- kubeadm config images pull --kubernetes-version {pin}\n"
    );
    cluster(version)
        + &deployment("md", version)
        + &bootstrap("md", &commands)
        + &machine("md", image)
}

/// A base at 1.34 and two overlays, of which prod sets its control plane's version itself.
pub fn overlays(image: &str) -> Folder {
    let patch = "resources:\n- ../base\npatches:\n- target: {kind: KubeadmControlPlane}\n  patch: |\n    - op: replace\n      path: /spec/version\n      value: v1.34.2\n";
    Folder::new()
        .with("base/kustomization.yaml", "resources: [cluster.yaml]\n")
        .with("base/cluster.yaml", pinned("v1.34.1", "1.34.1", image))
        .with("prod/kustomization.yaml", patch)
        .with("staging/kustomization.yaml", "resources: [../base]\nnamespace: staging\n")
}

/// The chart `charts/fleet`, which names its machine template after the image.
pub fn chart() -> Folder {
    let template = pinned("v{{ .Values.workers.version }}", "{{ .Values.workers.version }}", "{{ .Values.image }}")
        .replacen("v{{ .Values.workers.version }}", "v{{ .Values.controlPlane.version }}", 1)
        .replace("kind: HCloudMachineTemplate\n        name: md", "kind: HCloudMachineTemplate\n        name: md-{{ .Values.image | sha256sum | trunc 6 }}")
        .replace("kind: HCloudMachineTemplate\nmetadata:\n  name: md", "kind: HCloudMachineTemplate\nmetadata:\n  name: md-{{ .Values.image | sha256sum | trunc 6 }}");
    Folder::new()
        .with("charts/fleet/Chart.yaml", "{apiVersion: v2, name: fleet, version: 1.0.0}\n")
        .with(
            "charts/fleet/values.yaml",
            "controlPlane:\n  version: 1.33.0\nworkers:\n  version: 1.33.0\nimage: ubuntu-24.04\n",
        )
        .with("charts/fleet/templates/cluster.yaml", template)
}

pub const VALUES: &str = "controlPlane:\n  version: 1.34.1\nworkers:\n  version: 1.34.1\n";

/// A HelmRelease of that chart. `fields` are lines of its `spec`.
pub fn helm_release(fields: &str) -> String {
    format!(
        "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: prod, namespace: prod}}\nspec:\n  chart:\n    spec:\n      chart: ./charts/fleet\n      sourceRef: {{kind: GitRepository, name: fleet}}\n{}",
        indented(fields, 2)
    )
}

/// A class whose templates pin 1.34.1, and the Clusters `a` and `b`.
pub fn class() -> Folder {
    let topology = |name: &str| {
        format!(
            "---\napiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {{name: {name}, namespace: prod}}\nspec:\n  topology:\n    classRef:\n      name: standard\n    version: v1.34.1\n    workers:\n      machineDeployments: [{{name: web, class: worker}}]\n"
        )
    };
    let install = "preKubeadmCommands: [apt-get install -y kubelet=1.34.1-1.1]";
    let class = format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: {{name: standard, namespace: prod}}
spec:
  controlPlane:
    templateRef: {{apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: cp}}
    machineInfrastructure:
      templateRef: {{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HCloudMachineTemplate, name: any}}
  workers:
    machineDeployments:
    - class: worker
      bootstrap:
        templateRef: {{apiVersion: bootstrap.cluster.x-k8s.io/v1beta2, kind: KubeadmConfigTemplate, name: worker}}
      infrastructure:
        templateRef: {{apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HCloudMachineTemplate, name: any}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata: {{name: cp, namespace: prod}}
spec:
  template:
    spec:
      kubeadmConfigSpec:
        {install}
{}{}",
        bootstrap("worker", install),
        machine("any", "ubuntu-24.04")
    );
    Folder::new().with("class.yaml", class).with("clusters.yaml", topology("a") + &topology("b"))
}
