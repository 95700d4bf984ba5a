//! The rule `empty-proxy-mode`.

use super::choice::{Choice, Runner};
use crate::facts::releases::EMPTY_MODE_IS_NFTABLES;
use crate::finding::{Finding, Level, Rule};

pub(super) static RULE: Rule = Rule {
    id: "empty-proxy-mode",
    summary: "kube-proxy's configuration leaves the mode empty.",
    why: "A note, and a warning from 1.39. An empty mode means iptables today and is planned to mean nftables from 1.40, which changes how NodePorts behave and needs kernel 5.13.",
    fix: "write the mode out: iptables to keep today's behaviour, or nftables",
};

pub(super) fn check(choice: &Choice, runner: &Runner) -> Finding {
    let (Runner { lead, span, .. }, place) = (runner, &choice.place);
    let level =
        if span.judged.plus(1) >= EMPTY_MODE_IS_NFTABLES { Level::Warning } else { Level::Note };
    let message = format!(
        "{lead} with no mode set ({place}). That has meant iptables, and is planned to mean nftables from {EMPTY_MODE_IS_NFTABLES}."
    );
    choice.finding(&RULE, level, message).breaking_at(EMPTY_MODE_IS_NFTABLES, *span)
}
