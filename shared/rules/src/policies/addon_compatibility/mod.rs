//! addon-compatibility: what runs on a cluster, against the release that the cluster moves to.

mod broken_addon;
mod chart_excludes_release;
mod distribution_change;
mod found;
mod incompatible_provider;
mod permissions;
mod stated;
mod target;
mod untested_addon;

pub(crate) use found::Found;

use crate::finding::settings::SERVER_VERSION;
use crate::finding::{Context, Policy, Read, Watch};
use crate::fleet::{self, CHART_KINDS, Contents, Needs, PROVIDER_KINDS, Whole};
use crate::object::Object;
use crate::object::kinds::{
    CHART, CLUSTER, CONFIG_MAP, DAEMON_SET, DEPLOYMENT, HELM_CHART_PROXY, RESOURCE_SET,
    STATEFUL_SET,
};
use target::Target;

/// The policy.
pub static POLICY: Policy = Policy {
    name: "addon-compatibility",
    summary: "Refuses an upgrade that is known to break an add-on of the cluster, and warns of add-ons that are not tested with the release.",
    rules: &[
        &broken_addon::RULE,
        &chart_excludes_release::RULE,
        &untested_addon::RULE,
        &distribution_change::RULE,
        &incompatible_provider::RULE,
    ],
    settings: &[&SERVER_VERSION, &stated::BROKEN_ADDONS, &stated::TESTED_ADDONS],
    watches: || {
        let running = [DAEMON_SET, DEPLOYMENT, STATEFUL_SET].map(Watch::audits);
        fleet::carriers().map(Watch::writes).chain(running).collect()
    },
    reads: || {
        let charts = CHART_KINDS.map(|(kind, listed)| Read { kind, listed });
        let others = [Read::list(RESOURCE_SET), Read::get(CONFIG_MAP)];
        [&Needs::Bootstrap.reads()[..], &others, &charts, &PROVIDER_KINDS.map(Read::list)].concat()
    },
    check,
    ..Policy::BLANK
};

fn check(cx: &Context<'_>, object: &Object) -> bool {
    if fleet::speaks_for_cluster(cx, object) {
        check_cluster(cx, object);
    } else if is_loose(cx, object) {
        check_loose(cx, object);
    } else {
        return object.is(&CLUSTER) || object.group().starts_with("controlplane.");
    }
    true
}

/// Whether an object is checked by itself, and not with the Cluster that it installs something in.
fn is_loose(cx: &Context<'_>, object: &Object) -> bool {
    if object.is(&HELM_CHART_PROXY) {
        cx.is_offline() && !fleet::selects_any(cx, object)
    } else {
        !object.group().ends_with(".x-k8s.io")
            && (fleet::remote_of(object).is_none() || fleet::clusters_of(cx, object).is_empty())
    }
}

fn check_cluster(cx: &Context<'_>, carrier: &Object) {
    let Whole { servers, bootstrap, cluster, contents } = Whole::of(cx, carrier);
    let target = Target::of_cluster(cx, carrier);
    check_addons(cx, &Found::in_cluster(cx, cluster.as_ref(), &contents), &contents, &target);
    distribution_change::check(cx, carrier, bootstrap.as_ref(), &contents, &target);
    servers.iter().for_each(|servers| incompatible_provider::check(cx, servers));
}

fn check_loose(cx: &Context<'_>, object: &Object) {
    let found = Found::in_object(cx, object);
    if found.iter().any(|it| it.addon.is_some() || stated::names(cx.settings, &it.name)) {
        let contents = Contents::Beside(object.clone());
        check_addons(cx, &found, &contents, &Target::of_loose(cx, object));
    }
    if object.is(&CHART) {
        chart_excludes_release::check(cx, object);
    }
    distribution_change::check_loose(cx, object);
}

fn check_addons(cx: &Context<'_>, found: &[Found], contents: &Contents, target: &Target) {
    for addon in found {
        let broken = broken_addon::check(cx, addon, contents, target);
        let is_settled = broken.iter().any(|it| it.breaks_at <= Some(target.span.judged));
        let untested = (!is_settled).then(|| untested_addon::check(cx, addon, target)).flatten();
        for mut finding in broken.into_iter().chain(untested) {
            if contents.is_applied_once(&finding.place) {
                finding.fix += ". Do that in the cluster too: the set's strategy is ApplyOnce, so an edit of the manifest does not reach it";
            }
            target.report(cx, finding);
        }
    }
}

/// For the inventory: the Clusters that an object stands for or is sent to, and the add-ons that it gives them.
pub(crate) fn installed(cx: &Context<'_>, object: &Object) -> (Vec<Object>, Vec<Found>) {
    if fleet::speaks_for_cluster(cx, object) {
        let Whole { cluster, contents, .. } = Whole::of(cx, object);
        return (vec![object.clone()], Found::in_cluster(cx, cluster.as_ref(), &contents));
    }
    let is_own = !object.group().ends_with(".x-k8s.io") && fleet::remote_of(object).is_none();
    let found = if is_own { Found::in_object(cx, object) } else { Vec::new() };
    (if found.is_empty() { Vec::new() } else { fleet::clusters_of(cx, object) }, found)
}

/// Whether a table or a setting says which releases of Kubernetes an add-on fits.
pub(crate) fn is_checked(cx: &Context<'_>, found: &Found) -> bool {
    untested_addon::range(cx, found).is_some()
}
