//! The rule `invalid-proxy-mode`.

use super::choice::{Choice, Runner};
use crate::finding::{Edit, Finding, Level, Rule};

pub(super) static RULE: Rule = Rule {
    id: "invalid-proxy-mode",
    summary: "kube-proxy's mode is not one that it knows, such as IPVS in capitals.",
    why: "An error at any version. Modes match exactly, in lower case, and kube-proxy exits on any other. kubeadm's own validation lets them through.",
    fix: "write iptables or nftables, in lower case",
};

pub(super) fn check(choice: &Choice, runner: &Runner) -> Finding {
    let (Choice { mode, place, .. }, lead) = (choice, &runner.lead);
    let is_word = mode.len() <= 16 && mode.bytes().all(|byte| byte.is_ascii_alphabetic());
    let named = if is_word { format!("mode \"{mode}\"") } else { "a mode".to_owned() };
    let message = format!("{lead} in {named} that it does not know ({place}), and it would exit.");
    let finding = choice.finding(&RULE, Level::Error, message);
    match ["iptables", "nftables"].into_iter().find(|known| known.eq_ignore_ascii_case(mode)) {
        Some(meant) => finding.repaired_by(Edit::Replace(mode.clone(), meant.to_owned()), true),
        None => finding,
    }
}
