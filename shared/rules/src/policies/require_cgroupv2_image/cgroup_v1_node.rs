//! The rule `cgroup-v1-node`.

use super::evidence::Evidence;
use super::node::Node;
use crate::facts::image::Cgroup;
use crate::facts::releases::CGROUP_V1_REFUSED;
use crate::finding::{Finding, Level, Rule};

pub(super) static RULE: Rule = Rule {
    id: "cgroup-v1-node",
    summary: "A Node's osImage is a system that boots cgroup v1.",
    why: "An error from 1.35, for audits and offline checks: a node that joins is never denied. A warning when the Node is Ready on a kubelet from 1.35, which takes cgroup v2 or the override.",
    fix: "replace the node with one that boots cgroup v2; if `stat -fc %T /sys/fs/cgroup` prints cgroup2fs on it, annotate it with upgrade-guard/cgroup=v2",
};

pub(super) fn check(node: &Node<'_>, evidence: &Evidence) -> Option<Finding> {
    let (lead, grounds) = (&node.lead, &evidence.grounds);
    let message = if node.is_past_it {
        format!(
            "{lead}. {grounds} by default, so either this node was switched to v2 or it rests on failCgroupV1: false."
        )
    } else {
        format!("{lead}. {grounds}, where kubelets from {CGROUP_V1_REFUSED} refuse to start.")
    };
    let level = if evidence.confirmed && !node.is_past_it { Level::Error } else { Level::Warning };
    (evidence.cgroup == Cgroup::V1).then(|| node.finding(&RULE, level, message))
}
