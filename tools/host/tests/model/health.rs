//! The model's own judge of a fleet. It shares no code and no table with the product.

use std::collections::{BTreeMap, BTreeSet};

use crate::fleet::{CONTROL_PLANE, Machines, Trait};

pub type Workloads = BTreeMap<String, Machines>;

/// The rule that would name a fault, and what tells two of that rule apart.
pub type Fault = (&'static str, String);

pub const CGROUP: &str = "cgroup-v1-image";

/// `denyNew` refuses to bring this in, but it breaks nothing and so holds up no bump.
pub const IPVS: &str = "ipvs-mode";

/// A template may bring this in, with a warning: one of the two writes of a bump has to go first.
pub const PIN: &str = "installs-other-version";

fn faults(name: &str, all: &Workloads) -> BTreeSet<Fault> {
    let Some(Machines { pool, image, config }) = all.get(name) else { return BTreeSet::new() };
    let mut faults = BTreeSet::new();
    let traits = || config.iter().flatten();
    if let Some((system @ ("debian-10" | "ubuntu-2004"), _)) = image
        && pool.minor >= 35
        && config.as_ref().is_some_and(|config| !config.contains(&Trait::CgroupOverride))
    {
        faults.insert((CGROUP, (*system).to_owned()));
    }
    faults.extend(traits().filter_map(|found| match found {
        Trait::SecretPod(file) if pool.minor >= 34 => {
            Some(("static-pod-api-ref", file.to_string()))
        }
        Trait::RemovedFlag if pool.minor >= 35 => Some(("removed-flag", String::new())),
        Trait::RemovedGate if pool.minor >= 37 => Some(("removed-feature-gate", String::new())),
        Trait::Installs(minor) if *minor != pool.minor => {
            Some((PIN, format!("{:?}", minor.cmp(&pool.minor))))
        }
        Trait::OldManifest if name == CONTROL_PLANE && pool.minor >= 37 => {
            Some(("dropped-api-version", String::new()))
        }
        Trait::Ipvs => Some((IPVS, String::new())),
        _ => None,
    }));
    faults.retain(|_| !pool.waived);
    match all.get(CONTROL_PLANE).map(|server| server.pool.minor) {
        Some(server) if pool.minor > server => faults.insert(("kubelet-too-new", String::new())),
        Some(server) if pool.minor + 3 < server => {
            faults.insert(("kubelet-too-old", String::new()))
        }
        _ => false,
    };
    faults
}

/// The faults by which `after` is worse: those that `before` did not have, and those that a
/// workload is bumped onto.
pub fn harm(before: &Workloads, after: &Workloads) -> BTreeSet<Fault> {
    let of_workload = |(name, now): (&String, &Machines)| {
        let mut new = faults(name, after);
        let is_bump = before.get(name).is_some_and(|it| it.pool.minor < now.pool.minor);
        let had = faults(name, before);
        new.retain(|fault| !had.contains(fault) || (is_bump && fault.0 != IPVS));
        new
    };
    after.iter().flat_map(of_workload).collect()
}
