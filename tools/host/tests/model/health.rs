//! The model's own judge of a fleet. It shares no code and no table with the product.

use std::collections::BTreeMap;

use crate::fleet::{CONTROL_PLANE, Machines, Trait};

pub type Workloads = BTreeMap<String, Machines>;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub workload: String,
    /// The rule that would name it, and what tells two of that rule apart.
    pub rule: &'static str,
    detail: String,
    /// By how many minors two versions differ.
    pub size: u16,
}

const CGROUP: &str = "cgroup-v1-image";

/// `denyNew` refuses to bring this in, but it breaks nothing and so holds up no bump.
const IPVS: &str = "ipvs-mode";

pub const PIN: &str = "installs-other-version";

pub const NEW_FLAG: &str = "unavailable-flag";

const SKEW: [&str; 2] = ["kubelet-too-new", "kubelet-too-old"];

/// Waived or not.
fn faults(name: &str, all: &Workloads) -> Vec<Fault> {
    let Some(Machines { pool, image, config }) = all.get(name) else { return Vec::new() };
    let mut faults = Vec::new();
    let mut add = |rule, detail: &str, size| {
        faults.push(Fault { workload: name.to_owned(), rule, detail: detail.to_owned(), size });
    };
    if let Some((system @ ("debian-10" | "ubuntu-2004"), _)) = image
        && pool.minor >= 35
        && config.as_ref().is_some_and(|config| !config.contains(&Trait::CgroupOverride))
    {
        add(CGROUP, system, 0);
    }
    for found in config.iter().flatten() {
        match *found {
            Trait::SecretPod(file) if pool.minor >= 34 => {
                add("static-pod-api-ref", &file.to_string(), 0)
            }
            Trait::RemovedFlag if pool.minor >= 35 => add("removed-flag", "", 0),
            Trait::RemovedGate if pool.minor >= 37 => add("removed-feature-gate", "", 0),
            Trait::CgroupOverride if pool.minor < 31 => add(NEW_FLAG, "", 31 - pool.minor),
            Trait::Installs(minor) if pool.states_version && minor != pool.minor => {
                add(PIN, &format!("{:?}", minor.cmp(&pool.minor)), minor.abs_diff(pool.minor));
            }
            Trait::OldManifest if name == CONTROL_PLANE && pool.minor >= 37 => {
                add("dropped-api-version", "", 0)
            }
            Trait::Ipvs => add(IPVS, "", 0),
            _ => {}
        }
    }
    match all.get(CONTROL_PLANE).map(|server| server.pool.minor) {
        Some(server) if pool.minor > server => add(SKEW[0], "", pool.minor - server),
        Some(server) if pool.minor + 3 < server => add(SKEW[1], "", server - pool.minor),
        _ => {}
    }
    faults
}

/// The faults by which `after` is worse, unless they are waived: those that `before` did not have or
/// had less of, and those that a workload is bumped onto.
pub fn harm(before: &Workloads, after: &Workloads) -> Vec<Fault> {
    let of_workload = |(name, now): (&String, &Machines)| {
        let is_bump = before.get(name).is_some_and(|it| it.pool.minor < now.pool.minor);
        let had = faults(name, before);
        let mut new = faults(name, after);
        new.retain(|fault| {
            let is_skew = SKEW.contains(&fault.rule);
            let is_as_bad = |old: &Fault| {
                (old.rule, &old.detail) == (fault.rule, &fault.detail) && old.size >= fault.size
            };
            (is_skew || !now.pool.waived)
                && (!had.iter().any(is_as_bad) || (is_bump && !is_skew && fault.rule != IPVS))
        });
        new
    };
    after.iter().flat_map(of_workload).collect()
}
