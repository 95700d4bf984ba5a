//! The kinds that hold a worker's bootstrap config.

use super::{SPEC, TEMPLATE_SPEC};
use crate::node::dialect::{self, Dialect};
use crate::object::Kind;
use crate::object::kinds::CAPI_VERSIONS;

/// A bootstrap config, or its template.
#[derive(Debug)]
pub struct BootstrapRow {
    /// The kind.
    pub kind: Kind<'static>,
    /// The field at which the config starts.
    pub root: &'static str,
    /// Its layout.
    pub dialect: &'static Dialect,
}

const fn row(
    kind: &'static str,
    versions: &'static [&'static str],
    root: &'static str,
    dialect: &'static Dialect,
) -> BootstrapRow {
    BootstrapRow {
        kind: Kind::namespaced("bootstrap.cluster.x-k8s.io", versions, kind),
        root,
        dialect,
    }
}

/// Every bootstrap kind.
pub static BOOTSTRAPS: &[BootstrapRow] = &[
    row("KubeadmConfigTemplate", CAPI_VERSIONS, TEMPLATE_SPEC, &dialect::KUBEADM),
    row("KubeadmConfig", CAPI_VERSIONS, SPEC, &dialect::KUBEADM),
    row("RKE2ConfigTemplate", CAPI_VERSIONS, TEMPLATE_SPEC, &dialect::RKE2),
    row("RKE2Config", CAPI_VERSIONS, SPEC, &dialect::RKE2),
    row("KThreesConfigTemplate", CAPI_VERSIONS, TEMPLATE_SPEC, &dialect::K3S),
    row("KThreesConfig", CAPI_VERSIONS, SPEC, &dialect::K3S),
    row("TalosConfigTemplate", &["v1beta1", "v1alpha3"], TEMPLATE_SPEC, &dialect::TALOS),
    row("TalosConfig", &["v1beta1", "v1alpha3"], SPEC, &dialect::TALOS),
    row("K0sWorkerConfigTemplate", CAPI_VERSIONS, TEMPLATE_SPEC, &dialect::K0S),
    row("K0sWorkerConfig", CAPI_VERSIONS, SPEC, &dialect::K0S),
    row("K0sControllerConfig", CAPI_VERSIONS, SPEC, &dialect::K0S),
    row("EKSConfigTemplate", &["v1beta2"], TEMPLATE_SPEC, &dialect::EKS),
    row("EKSConfig", &["v1beta2"], SPEC, &dialect::EKS),
    row("NodeadmConfigTemplate", &["v1beta2"], TEMPLATE_SPEC, &dialect::NODEADM),
    row("NodeadmConfig", &["v1beta2"], SPEC, &dialect::NODEADM),
];
