//! The rule `unsupported-nftables`.

use super::choice::{Choice, Runner};
use crate::facts::releases::{NFTABLES_ALPHA, NFTABLES_BETA};
use crate::finding::{Context, Finding, Level, Rule};
use crate::fleet::{Image, Pool};

pub(super) static RULE: Rule = Rule {
    id: "unsupported-nftables",
    summary: "kube-proxy is set to nftables where its version or the node's kernel cannot run it.",
    why: "An error. The mode needs kube-proxy 1.31 (1.29 with the gate NFTablesProxyMode) and kernel 5.13, and there is no fallback. A warning for workers, whose mode is known only from their control plane's template.",
    fix: "use iptables until kube-proxy and the node image can run nftables",
};

/// nftables on a kube-proxy that is too old for it.
pub(super) fn check(choice: &Choice, runner: &Runner) -> Option<Finding> {
    let own = runner.span.own;
    let why = match choice.gate("NFTablesProxyMode") {
        _ if own < NFTABLES_ALPHA => format!("kube-proxy {own} has no such mode"),
        None if own < NFTABLES_BETA => {
            format!("kube-proxy {own} needs the gate NFTablesProxyMode for that")
        }
        Some(false) => "The gate NFTablesProxyMode is off".to_owned(),
        _ => return None,
    };
    let message = format!("{} in nftables mode ({}). {why}.", runner.lead, choice.place);
    let finding = choice.finding(&RULE, Level::Error, message);
    Some(match choice.gate("NFTablesProxyMode") {
        Some(false) => finding,
        Some(true) => finding.ending_at(NFTABLES_ALPHA, runner.span),
        None => finding.ending_at(NFTABLES_BETA, runner.span),
    })
}

/// nftables on an image whose kernel is too old. Workers take the mode from their control plane.
pub(super) fn check_kernel(
    cx: &Context<'_>,
    pool: &Pool,
    own: Option<&Choice>,
    inherited: &dyn Fn() -> Option<Choice>,
) {
    // What stands in the way of reading the image is require-cgroupv2-image's to report.
    let (Some(image), _) = cx.capture(|| Image::of(cx, pool)) else { return };
    let Some(os) = image.system().filter(|os| os.nftables == Some(false)) else { return };
    let inherited = own.is_none().then(inherited).flatten();
    let Some(choice) = own.or(inherited.as_ref()) else { return };
    let level = if own.is_some() && os.confirmed { Level::Error } else { Level::Warning };
    let message = format!(
        "{} in nftables mode ({}) on \"{}\" ({}). That mode needs kernel 5.13, and {} ships an older one.",
        pool.would_run("kube-proxy"),
        choice.place,
        image.label(),
        image.place,
        os.name
    );
    let place = if own.is_some() { choice.place.clone() } else { image.place.clone() };
    cx.report(Finding::new(&RULE, level, place, message).identified_by(&choice.file, &os.name));
}
