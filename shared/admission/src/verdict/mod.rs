//! Which findings deny a request, and why. `docs/verdicts.md` describes the result.

mod change;
mod pairs;
mod reason;
mod write;

use upgrade_guard_rules::fleet::providers;
use upgrade_guard_rules::{
    Finding, Lookup, Manifests, Occasion, Operation, Policy, Settings, Write, kinds, review,
};

use crate::host::Cluster;
use crate::request::Request;
use reason::Excuse;
use write::Judge;

pub(crate) use change::of_change;
pub use pairs::Pairs;
pub(crate) use reason::{Ruling, Verdict};
pub(crate) use write::is_shared;

/// A finding, and whether it denies the request.
#[derive(Clone, Debug)]
pub struct Judged {
    /// The finding.
    pub finding: Finding,
    /// It denies the request.
    pub denied: bool,
}

fn judged(rulings: Vec<Ruling>) -> Vec<Judged> {
    rulings
        .into_iter()
        .map(|ruling| Judged { denied: ruling.denies(), finding: ruling.finding })
        .collect()
}

/// Every object of a set, as an audit would judge it.
pub fn set(policy: &Policy, settings: &Settings, manifests: &Manifests) -> Vec<Judged> {
    judged(of_set(policy, settings, manifests))
}

/// Every finding of `new` is returned, and those are denied for which admission would refuse to
/// create, update or delete one of the objects. A finding on a deleted object is in `old`.
pub fn change(
    policy: &Policy,
    settings: &Settings,
    old: &Manifests,
    new: &Manifests,
) -> Vec<Judged> {
    judged(of_change(policy, settings, old, new))
}

pub(crate) fn of_set(policy: &Policy, settings: &Settings, manifests: &Manifests) -> Vec<Ruling> {
    Ruling::all(review::manifests(policy, settings, manifests), &Verdict::of_readiness)
}

/// One request about one object. `None` when the policy does not know its kind.
pub(crate) fn of_request(
    policy: &Policy,
    settings: &Settings,
    cluster: &Cluster<'_>,
    request: &Request<'_>,
) -> Option<Vec<Ruling>> {
    let object = &request.object;
    let Occasion::Write(write) = request.occasion()? else {
        let findings = review::object(policy, settings, cluster, Occasion::Audit, object)?;
        return Some(Ruling::all(findings, &Verdict::of_readiness));
    };
    // Refusing one of these would only keep a node from joining.
    if (object.is(&kinds::NODE) && request.is_from_api_server())
        || (object.is(&kinds::MACHINE) && !providers::is_own_machine(object))
        || object.is(&kinds::MACHINE_SET)
    {
        return Some(Vec::new());
    }
    let judge = Judge {
        policy,
        settings,
        now: cluster,
        before: cluster,
        is_live: &|| cluster.is_live(policy),
    };
    let rulings = judge.write(object, write)?;
    if write.operation != Operation::Create || rulings.is_empty() {
        return Some(rulings);
    }
    // kubeadm updates kube-proxy by trying a CREATE first. That can only end in "already exists",
    // which it expects, where a denial would abort the upgrade.
    let addon = [kinds::CONFIG_MAP, kinds::DAEMON_SET].into_iter().find(|kind| object.is(kind));
    if let Some(stored) =
        addon.and_then(|kind| cluster.get(&kind, object.namespace(), object.name()).ok())
    {
        return judge
            .write(object, Write { operation: Operation::Update, old: Some(&stored), ..write });
    }
    let findings: Vec<Finding> = rulings.iter().map(|ruling| ruling.finding.clone()).collect();
    if rulings.iter().any(Ruling::denies) && review::is_in_transit(cluster, object, &findings) {
        return Some(Ruling::all(findings, &|_| Verdict::Allow(Excuse::InTransit)));
    }
    Some(rulings)
}
