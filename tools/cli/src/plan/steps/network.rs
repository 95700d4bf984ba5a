//! Leaving ipvs, which touches every connection and so is kept apart from any version change.

use upgrade_guard_manifests::Located;
use upgrade_guard_rules::Minor;
use upgrade_guard_rules::releases::NFTABLES_ADVISED;

use crate::plan::addons;
use crate::plan::model::Step;
use crate::plan::subject::Subject;

const CALICO: &str = "Calico needs its own nftables data plane (Felix's `nftablesMode`) when kube-proxy runs in nftables mode. Switch both together, or take iptables.";

/// The words by which each network plugin is recognised, and what it needs.
const PLUGINS: [(&[&str], &str); 4] = [
    (&["calico", "tigera", "canal"], CALICO),
    (
        &["cilium"],
        "Cilium can take over from kube-proxy (`kubeProxyReplacement: true`). Remove kube-proxy then, and its mode no longer matters.",
    ),
    (
        &["kube-router"],
        "kube-router's own service proxy drives IPVS without kube-proxy, and is not what goes away. Change kube-proxy only if it runs too.",
    ),
    (
        &["flannel"],
        "Flannel leaves Services to kube-proxy. Check that its release supports the mode that you choose.",
    ),
];

const METALLB: &str = "MetalLB asks for `strictARP` only in ipvs mode. The setting can stay.";

pub fn step(subject: &Subject, findings: &[Located], running: Option<Minor>) -> Option<Step> {
    if findings.is_empty() {
        return None;
    }
    if !findings.iter().any(|finding| finding.rule.contains("ipvs")) {
        return Some(Step::new("Settle kube-proxy's mode").findings(findings));
    }
    let mut step = Step::new("Move kube-proxy off ipvs").findings(findings);
    for advice in plugin_advice(subject) {
        step = step.text(advice);
    }
    let step = running
        .into_iter()
        .fold(step, |step, version| super::moves::repair(step, subject, findings, version));
    let mode = if running.is_some_and(|version| version >= NFTABLES_ADVISED) {
        "`nftables` (kernel 5.13 or newer; NodePorts then answer only on a node's primary address), or to `iptables`"
    } else {
        "`iptables`"
    };
    let kubectl = |arguments| subject.inside.run_in("kube-system", arguments);
    let commands = [
        "edit configmap/kube-proxy",
        "rollout restart daemonset/kube-proxy",
        "rollout status daemonset/kube-proxy",
    ];
    let text = format!(
        "A running cluster keeps its mode whatever a template says. With kubeadm, set `mode` in the ConfigMap to {mode}. After a move to iptables, reboot or replace each node."
    );
    Some(step.text(text).shell(commands.map(kubectl)))
}

fn plugin_advice(subject: &Subject) -> Vec<String> {
    let found = PLUGINS.iter().filter(|(words, _)| addons::runs(&subject.contents, words));
    let mut advice: Vec<String> = found.map(|(_, advice)| (*advice).to_owned()).collect();
    if advice.is_empty() {
        advice.push("No known network plugin was among what was read. Check that yours supports the new mode.".to_owned());
    }
    advice.extend(addons::runs(&subject.contents, &["metallb"]).then(|| METALLB.to_owned()));
    advice
}
