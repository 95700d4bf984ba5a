//! The kinds that carry a Kubernetes version.

use super::{INFRASTRUCTURE, SPEC};
use crate::node::dialect::{self, Dialect};
use crate::object::Kind;
use crate::object::kinds::{
    CAPI_VERSIONS, HOST as HOST_KIND, MACHINE, MACHINE_DEPLOYMENT, MACHINE_POOL,
};

/// What a workload's machines do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// They run the API server.
    ControlPlane,
    /// They only run a kubelet.
    Workers,
}

/// Where a workload's version is.
#[derive(Clone, Copy, Debug)]
pub enum VersionSource {
    /// In the first of these fields that is set.
    Fields(&'static [&'static str]),
    /// In the kops Cluster that its label names.
    KopsCluster,
    /// In the tag of its first node image.
    NodeImage,
}

/// Where a workload's bootstrap config is.
#[derive(Clone, Copy, Debug)]
pub enum BootstrapSource {
    /// In another object, named by this field.
    Reference(&'static str),
    /// In the workload, under these fields.
    Inline(&'static Dialect, &'static [&'static str]),
    /// With a cloud, out of the operator's hands.
    Managed,
}

/// A kind that carries a version. Paths start at `root`.
#[derive(Debug)]
pub struct WorkloadRow {
    /// The provider's name in the docs.
    pub provider: &'static str,
    /// The kind.
    pub kind: Kind<'static>,
    /// The kind from which a ClusterClass makes it. Its root is `spec.template.spec`.
    pub template: Option<Kind<'static>>,
    /// What its machines do.
    pub role: Role,
    /// The field under which the other paths are.
    pub root: &'static str,
    /// Where its version is.
    pub version: VersionSource,
    /// Where its bootstrap config is.
    pub bootstrap: BootstrapSource,
    /// The spellings of its reference to a machine template. The API version does not settle which.
    pub machine: &'static [&'static str],
    /// It is a local file that no API server holds.
    pub file_only: bool,
}

const CONTROL_PLANE: &str = "controlplane.cluster.x-k8s.io";

const fn workers(kind: Kind<'static>) -> WorkloadRow {
    WorkloadRow {
        provider: "Cluster API",
        kind,
        template: None,
        role: Role::Workers,
        root: SPEC,
        version: VersionSource::Fields(&["template.spec.version"]),
        bootstrap: BootstrapSource::Reference("template.spec.bootstrap.configRef"),
        machine: &["template.spec.infrastructureRef"],
        file_only: false,
    }
}

const fn control_plane(
    provider: &'static str,
    kind: Kind<'static>,
    template: &'static str,
    bootstrap: BootstrapSource,
) -> WorkloadRow {
    WorkloadRow {
        provider,
        kind,
        template: Some(Kind { kind: template, ..kind }),
        role: Role::ControlPlane,
        root: SPEC,
        version: VersionSource::Fields(&["version", "controlPlaneVersion"]),
        bootstrap,
        machine: &[
            "machineTemplate.spec.infrastructureRef",
            "machineTemplate.infrastructureRef",
            "infrastructureRef",
            "infrastructureTemplate",
        ],
        file_only: false,
    }
}

/// A control plane with no machines of its own.
const fn hosted(row: WorkloadRow) -> WorkloadRow {
    WorkloadRow { machine: &[], ..row }
}

const fn file(
    provider: &'static str,
    kind: Kind<'static>,
    role: Role,
    version: VersionSource,
    dialect: &'static Dialect,
) -> WorkloadRow {
    let bootstrap = BootstrapSource::Inline(dialect, &[""]);
    WorkloadRow {
        provider,
        kind,
        template: None,
        role,
        root: SPEC,
        version,
        bootstrap,
        machine: &[],
        file_only: true,
    }
}

/// Every kind that carries a version, but for a Cluster with a topology.
pub static WORKLOADS: &[WorkloadRow] = {
    use BootstrapSource::{Inline, Managed};
    &[
        workers(MACHINE_DEPLOYMENT),
        workers(MACHINE_POOL),
        control_plane(
            "kubeadm",
            Kind::namespaced(CONTROL_PLANE, CAPI_VERSIONS, "KubeadmControlPlane"),
            "KubeadmControlPlaneTemplate",
            Inline(&dialect::KUBEADM, &["kubeadmConfigSpec"]),
        ),
        control_plane(
            "RKE2",
            Kind::namespaced(CONTROL_PLANE, CAPI_VERSIONS, "RKE2ControlPlane"),
            "RKE2ControlPlaneTemplate",
            Inline(&dialect::RKE2, &[""]),
        ),
        control_plane(
            "k3s",
            Kind::namespaced(CONTROL_PLANE, CAPI_VERSIONS, "KThreesControlPlane"),
            "KThreesControlPlaneTemplate",
            Inline(&dialect::K3S, &["kthreesConfigSpec"]),
        ),
        control_plane(
            "Talos",
            Kind::namespaced(CONTROL_PLANE, &["v1alpha3"], "TalosControlPlane"),
            "TalosControlPlaneTemplate",
            Inline(
                &dialect::TALOS,
                &["controlPlaneConfig.init", "controlPlaneConfig.controlplane"],
            ),
        ),
        control_plane(
            "k0s",
            Kind::namespaced(CONTROL_PLANE, CAPI_VERSIONS, "K0sControlPlane"),
            "K0sControlPlaneTemplate",
            Inline(&dialect::K0S, &["k0sConfigSpec"]),
        ),
        hosted(control_plane(
            "k0smotron",
            Kind::namespaced(CONTROL_PLANE, CAPI_VERSIONS, "K0smotronControlPlane"),
            "K0smotronControlPlaneTemplate",
            Inline(&dialect::K0S, &[""]),
        )),
        hosted(control_plane(
            "Kamaji",
            Kind::namespaced(CONTROL_PLANE, &["v1alpha2", "v1alpha1"], "KamajiControlPlane"),
            "KamajiControlPlaneTemplate",
            Inline(&dialect::KAMAJI, &[""]),
        )),
        hosted(control_plane(
            "EKS",
            Kind::namespaced(CONTROL_PLANE, &["v1beta2"], "AWSManagedControlPlane"),
            "AWSManagedControlPlaneTemplate",
            Managed,
        )),
        hosted(control_plane(
            "Azure",
            Kind::namespaced(INFRASTRUCTURE, &["v1beta1"], "AzureManagedControlPlane"),
            "AzureManagedControlPlaneTemplate",
            Managed,
        )),
        hosted(control_plane(
            "GCP",
            Kind::namespaced(INFRASTRUCTURE, &["v1beta1"], "GCPManagedControlPlane"),
            "GCPManagedControlPlaneTemplate",
            Managed,
        )),
        file(
            "kops",
            KOPS_CLUSTER,
            Role::ControlPlane,
            VersionSource::Fields(&["kubernetesVersion"]),
            &dialect::KOPS,
        ),
        file("kops", KOPS_GROUP, Role::Workers, VersionSource::KopsCluster, &dialect::KOPS),
        WorkloadRow {
            root: "",
            ..file(
                "kind",
                Kind::cluster_wide("kind.x-k8s.io", &["v1alpha4"], "Cluster"),
                Role::ControlPlane,
                VersionSource::NodeImage,
                &dialect::KIND,
            )
        },
    ]
};

pub(in crate::fleet) const KOPS_CLUSTER: Kind<'static> =
    Kind::namespaced("kops.k8s.io", &["v1alpha2"], "Cluster");
pub(super) const KOPS_GROUP: Kind<'static> = Kind { kind: "InstanceGroup", ..KOPS_CLUSTER };

/// A machine that exists, as `upgrade-guard node` describes it.
pub(super) static HOST: WorkloadRow =
    file("", HOST_KIND, Role::Workers, VersionSource::Fields(&["version"]), &dialect::HOST);

/// A Machine that a person wrote: a pool of one.
pub(super) static OWN_MACHINE: WorkloadRow = WorkloadRow {
    version: VersionSource::Fields(&["version"]),
    bootstrap: BootstrapSource::Reference("bootstrap.configRef"),
    machine: &["infrastructureRef"],
    ..workers(MACHINE)
};
