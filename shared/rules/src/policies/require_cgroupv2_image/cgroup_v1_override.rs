//! The rule `cgroup-v1-override`.

use super::tolerance::Override;
use crate::finding::{Context, Finding, Level, Rule};
use crate::fleet::Pool;

pub(super) static RULE: Rule = Rule {
    id: "cgroup-v1-override",
    summary: "The kubelet is told failCgroupV1: false.",
    why: "A warning. The override is temporary: upstream plans to remove cgroup v1, and until then it hides a machine that boots it.",
    fix: "move the machines to cgroup v2, then remove the override",
};

pub(super) fn check(
    cx: &Context<'_>,
    pool: &Pool,
    Override { place, read_only_at_init }: Override,
) {
    let mut message = format!(
        "{} with failCgroupV1: false ({place}). That override lasts only until cgroup v1 is removed.",
        pool.would_run("kubelet")
    );
    if read_only_at_init {
        message += " kubeadm reads this document only at the first init: a running cluster needs the setting in its ConfigMap kube-system/kubelet-config.";
    }
    cx.report(Finding::new(&RULE, Level::Warning, place, message));
}
