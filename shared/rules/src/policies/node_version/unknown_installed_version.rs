//! The rule `unknown-installed-version`.

use super::pin::Pin;
use crate::finding::{Finding, Level, Rule};
use crate::fleet::Pool;

pub(super) static RULE: Rule = Rule {
    id: "unknown-installed-version",
    summary: "A bootstrap config installs a kubelet or kubeadm whose version cannot be read.",
    why: "Unverified. The version is a placeholder, comes from a program or a download, or is whatever a repository offers.",
    fix: "write the version in the command, or check by hand that it is the declared one",
};

pub(super) fn check(pool: &Pool, pin: &Pin) -> Finding {
    let message = format!(
        "{} gets a {} of unknown version from {} ({}).",
        pool.label(),
        pin.program,
        pin.means,
        pin.place
    );
    Finding::new(&RULE, Level::Unverified, pin.place.clone(), message)
        .identified_by(pin.program, "")
}
