//! The rule `cgroup-v1-image`.

use super::ANNOTATION;
use super::evidence::{self, Evidence};
use super::kernel::Switch;
use super::tolerance::{PREFLIGHT, Tolerance};
use crate::facts::image::Cgroup;
use crate::facts::releases::{CGROUP_V1_REFUSED, FAIL_CGROUP_V1_ADDED};
use crate::finding::{Finding, Level, Rule};
use crate::fleet::{self, Image, Pool};

pub(super) static RULE: Rule = Rule {
    id: "cgroup-v1-image",
    summary: "A pool's machines boot cgroup v1, by their image or by a kernel argument.",
    why: "An error from 1.35, when the kubelet refuses to start there and no new node joins; before that only with an explicit failCgroupV1: true. A warning under a complete override, and where what is known of the distribution is unconfirmed.",
    fix: "point infrastructureRef at a template with a cgroup v2 image",
};

/// For an image that boots cgroup v1.
pub(super) fn by_image(
    pool: &Pool,
    image: &Image,
    evidence: &Evidence,
    switch: Option<&Switch>,
) -> Finding {
    let mut message = format!(
        "{}. {}, where kubelets from {CGROUP_V1_REFUSED} refuse to start.",
        evidence::on_image(pool, image),
        evidence.grounds
    );
    if let Some(Switch { cgroup: Cgroup::V2, what, place, .. }) = switch {
        message += &format!(
            " The config sets {what} ({place}), but that counts only after a reboot, and no command reboots."
        );
    }
    if !evidence.confirmed {
        message += " That is not confirmed for this image.";
    }
    let level = if evidence.confirmed { Level::Error } else { Level::Warning };
    // Another build of the same system is the same error.
    let system = evidence.system.clone().or_else(|| Some(image.system()?.name));
    let finding = Finding::new(&RULE, level, image.place.clone(), message)
        .identified_by("", &system.unwrap_or_default());
    let mut finding = match &image.place.via {
        Some(via) => finding.fix(format!("have {via} give a cgroup v2 image; a variable of the Cluster can change in the same request as the bump")),
        None if pool.is_host() => finding.fix("boot with systemd.unified_cgroup_hierarchy=1, or replace the machine with one that has a cgroup v2 image"),
        None if image.place.object.kind() != image.template.kind() => finding.fix("choose a cgroup v2 image there, or in the machine template"),
        None if pool.name.is_some() => finding.fix("point the class at a template with a cgroup v2 image"),
        None if pool.role.is_none() || !fleet::is_template(&image.template) => finding.fix("choose a cgroup v2 image"),
        None => finding,
    };
    // A name of the operator's own making may well be that of an image they have switched.
    if image.names.iter().any(|name| name.to_ascii_lowercase().contains("cgroup")) {
        finding.fix +=
            &format!(", or if it does boot v2, say so with the annotation {}: v2", ANNOTATION);
    }
    finding
}

/// For a kernel argument or a file that switches to cgroup v1.
pub(super) fn by_switch(lead: &str, switch: &Switch) -> Finding {
    let Switch { what, place, file, in_force, .. } = switch;
    let when = if *in_force { "" } else { " at their next reboot" };
    let message = format!(
        "{lead} on machines that {what} ({place}) switches to cgroup v1{when}, where kubelets from {CGROUP_V1_REFUSED} refuse to start."
    );
    let level = if *in_force { Level::Error } else { Level::Warning };
    Finding::new(&RULE, level, place.clone(), message)
        .fix(format!("remove {what}"))
        .identified_by(file, what)
}

/// Says what the override changes: a complete one makes the finding a warning.
pub(super) fn given(tolerance: Tolerance, pool: &Pool, mut finding: Finding) -> Finding {
    finding.message += &match tolerance {
        Tolerance::Complete => " It starts only because of failCgroupV1: false.".to_owned(),
        Tolerance::Neighbours => {
            " Only a workload with the complete override can use it.".to_owned()
        }
        Tolerance::InitOnly => {
            " The override counts only in joinConfiguration, since every new machine joins."
                .to_owned()
        }
        Tolerance::KubeletOnly => format!(
            " failCgroupV1: false is not enough: kubeadm's preflight fails too, unless {PREFLIGHT} is in nodeRegistration.ignorePreflightErrors."
        ),
        Tolerance::PreflightOnly => format!(
            " Ignoring {PREFLIGHT} is not enough: the kubelet also needs failCgroupV1: false."
        ),
        Tolerance::Refused => {
            format!(" With failCgroupV1: true, so do kubelets from {FAIL_CGROUP_V1_ADDED}.")
        }
        Tolerance::Unknown(_) | Tolerance::Default => String::new(),
    };
    match tolerance {
        Tolerance::Complete | Tolerance::Neighbours => return finding.at_most(Level::Warning),
        Tolerance::Refused => return finding.breaking_at(FAIL_CGROUP_V1_ADDED, pool.span),
        Tolerance::InitOnly | Tolerance::KubeletOnly | Tolerance::PreflightOnly => {
            finding.fix += ", or complete the override"
        }
        Tolerance::Unknown(doubt) => finding.place.doubt = Some(doubt.to_owned()),
        Tolerance::Default => {}
    }
    finding.breaking_at(CGROUP_V1_REFUSED, pool.span)
}
