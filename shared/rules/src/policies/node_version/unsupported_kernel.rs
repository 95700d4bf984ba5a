//! The rule `unsupported-kernel`.

use crate::facts::releases::{OLD_KERNEL_REFUSED, OLDEST_KERNEL};
use crate::finding::{Caveat, Context, Finding, Level, Rule};
use crate::fleet::{Bootstrap, Image, Pool};

pub(super) static RULE: Rule = Rule {
    id: "unsupported-kernel",
    summary: "kubeadm's preflight refuses the kernel of a machine's image.",
    why: "kubeadm 1.32 and 1.33 fail SystemVerification on a kernel below 4.19, such as that of RHEL 8, so no new machine joins. An error for those two releases, which in a cluster refuses only a bump: the kernel is inferred from the image's name. From 1.34 kubeadm only warns.",
    fix: "use an image with a newer kernel, or add SystemVerification to nodeRegistration.ignorePreflightErrors",
};

pub(super) fn check(
    cx: &Context<'_>,
    pool: &Pool,
    bootstrap: Option<&Bootstrap>,
    image: Option<&Image>,
) {
    let (first, last) = (*OLD_KERNEL_REFUSED.start(), *OLD_KERNEL_REFUSED.end());
    let Some((bootstrap, image)) =
        bootstrap.zip(image).filter(|_| pool.span.own <= last && first <= pool.span.judged)
    else {
        return;
    };
    let is_checked = bootstrap
        .phases
        .iter()
        .any(|phase| !bootstrap.node.ignores_preflight(*phase, "SystemVerification"));
    let Some(system) = image.system().filter(|_| bootstrap.node.dialect.kubeadm && is_checked)
    else {
        return;
    };
    let Some((major, minor)) = system.kernel.filter(|kernel| *kernel < OLDEST_KERNEL) else {
        return;
    };
    let message = format!(
        "{} would run kubeadm {} on {} ({}), whose kernel {major}.{minor} fails the preflight of kubeadm {first} and {last}.",
        pool.label(),
        first.max(pool.span.own),
        system.name,
        image.place
    );
    let level = if system.confirmed { Level::Error } else { Level::Warning };
    cx.report(
        Finding::new(&RULE, level, image.place.clone(), message)
            .identified_by("", &system.name)
            .with_caveat(Caveat::OnlyForBump)
            .breaking_at(first, pool.span),
    );
}
