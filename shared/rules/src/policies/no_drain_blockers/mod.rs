//! no-drain-blockers: what would stall the replacement of a cluster's machines.

mod budget_allows_no_eviction;
mod drain;
mod operator_blocks_drain;
mod overlapping_budgets;
mod pods;
mod unavailable_apiservice;
mod webhook_without_endpoint;

pub use webhook_without_endpoint::KINDS as WEBHOOK_KINDS;

use crate::finding::{Context, Policy, Read, Running, Watch};
use crate::fleet::providers::{self, Role};
use crate::fleet::{self, Contents, Needs, Whole};
use crate::object::Object;
use crate::object::kinds::{
    API_SERVICE, BUDGET, CLUSTER, CONFIG_MAP, MACHINE_DEPLOYMENT, MACHINE_POOL, RESOURCE_SET,
};
use drain::{DRAIN_RULE, Drain};

/// The policy.
pub static POLICY: Policy = Policy {
    name: "no-drain-blockers",
    summary: "Warns of disruption budgets and other things that would stall the drain of a node, and with it the upgrade.",
    rules: &[
        &budget_allows_no_eviction::RULE,
        &overlapping_budgets::RULE,
        &operator_blocks_drain::RULE,
        &unavailable_apiservice::RULE,
        &webhook_without_endpoint::RULE,
    ],
    watches: || {
        let written =
            fleet::carriers().chain([MACHINE_DEPLOYMENT, MACHINE_POOL]).map(Watch::writes);
        let audited = [BUDGET, API_SERVICE].into_iter().chain(operator_blocks_drain::audited());
        written.chain(audited.map(Watch::audits)).collect()
    },
    reads: || {
        let listed = [RESOURCE_SET, DRAIN_RULE, BUDGET].map(Read::list);
        [
            &Needs::Bootstrap.reads()[..],
            &listed,
            &[CONFIG_MAP, operator_blocks_drain::LONGHORN_SETTING].map(Read::get),
        ]
        .concat()
    },
    check,
    ..Policy::BLANK
};

fn check(cx: &Context<'_>, object: &Object) -> bool {
    let role = providers::workload(object).map(|row| row.role);
    if fleet::speaks_for_cluster(cx, object) {
        let Whole { cluster, contents, .. } = Whole::of(cx, object);
        check_applied(cx, object, &contents, cluster);
    } else if role == Some(Role::Workers) && is_moving(cx, object) {
        let cluster = fleet::cluster_of(cx, object).ok();
        check_applied(cx, object, &Contents::of(cx, cluster.as_ref(), None), cluster);
    } else if object.is(&BUDGET) || operator_blocks_drain::knows(object) {
        let cluster = cx.is_offline().then(|| fleet::clusters_of(cx, object).pop()).flatten();
        check_manifest(
            cx,
            object,
            &Contents::Beside(object.clone()),
            &Drain::new(cx, object, cluster),
        );
    } else if object.is(&API_SERVICE) {
        unavailable_apiservice::check(cx, object);
    } else if object.kind().ends_with("WebhookConfiguration") {
        webhook_without_endpoint::check(cx, object);
    } else {
        return role.is_some() || object.is(&CLUSTER);
    }
    true
}

/// Whether a write changes a pool's version. An audit or a set of files reports with the control plane alone.
fn is_moving(cx: &Context<'_>, pool: &Object) -> bool {
    !cx.is_offline()
        && matches!(cx.running(pool), Running::Version(it) if it != fleet::version_text(pool))
}

fn check_applied(
    cx: &Context<'_>,
    workload: &Object,
    contents: &Contents,
    cluster: Option<Object>,
) {
    let words: Vec<&str> = operator_blocks_drain::words().chain([BUDGET.kind]).collect();
    let manifests = contents.with(cx, &words);
    if !manifests.is_empty() {
        let drain = Drain::new(cx, workload, cluster);
        manifests.iter().for_each(|manifest| check_manifest(cx, manifest, contents, &drain));
    }
}

fn check_manifest(cx: &Context<'_>, manifest: &Object, contents: &Contents, drain: &Drain) {
    if manifest.is(&BUDGET) && !operator_blocks_drain::lifts(manifest) {
        let pods = pods::selected_by(cx, manifest, contents, drain);
        let blocked = budget_allows_no_eviction::check(cx, manifest, &pods);
        let overlap = overlapping_budgets::check(cx, manifest, &pods, contents);
        blocked.into_iter().chain(overlap).for_each(|finding| drain.report(cx, finding));
    } else if let Some(finding) = operator_blocks_drain::check(cx, manifest, contents) {
        drain.report(cx, finding);
    }
}
