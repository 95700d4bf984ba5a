//! The rule `cluster-api-adds-gate`.

use super::provider::Provider;
use crate::facts::cluster_api::{self, LOCAL_MODE_FIX, LOCAL_MODE_REFUSED};
use crate::finding::{Finding, Level, Rule};

pub(super) static RULE: Rule = Rule {
    id: "cluster-api-adds-gate",
    summary: "This Cluster API adds a gate to kubeadm's configuration that kubeadm refuses.",
    why: "Cluster API v1.8.0 to v1.12.1 add ControlPlaneKubeletLocalMode by themselves, so no object of yours shows it. An error from 1.36, whose kubeadm refuses that gate.",
    fix: "upgrade Cluster API first",
};

pub(super) fn check(provider: &Provider<'_>) -> Option<Finding> {
    (provider.span.judged >= LOCAL_MODE_REFUSED && cluster_api::adds_local_mode(&provider.release)).then(|| {
        let fault = format!("adds the gate ControlPlaneKubeletLocalMode. kubeadm refuses that from {LOCAL_MODE_REFUSED}");
        provider.finding(&RULE, Level::Error, &fault).fix(format!("upgrade Cluster API to {LOCAL_MODE_FIX} first")).breaking_at(LOCAL_MODE_REFUSED, provider.span)
    })
}
