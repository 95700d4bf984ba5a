//! The way in: runs a policy, then applies settings and waivers to what its rules report.

#[cfg(feature = "all")]
mod addons;
#[cfg(feature = "all")]
mod evidence;
mod inventory;
#[cfg(feature = "node-version")]
mod makeup;
mod members;
mod order;
mod reviewer;
mod together;
mod unjudged;
mod unread;

use crate::finding::{Finding, Policy, Settings, SharedWork};
use crate::object::Manifests;

#[cfg(feature = "all")]
pub use addons::{Addon, addons};
#[cfg(feature = "all")]
pub use evidence::{Evidence, Fact, Known, Missing, evidence};
pub use inventory::{Member, destination, is_cluster_part, is_fleet_member, members};
#[cfg(feature = "node-version")]
pub use makeup::{Makeup, makeup};
pub use members::Members;
pub use order::{sort_and_dedup, sort_and_dedup_by_file};
pub use reviewer::{Past, Reviewer, stray_annotations};
pub use together::{Judge, Part, together};
pub use unjudged::{Unjudged, unjudged_control_planes};
pub use unread::wrapped;

/// Reviews every object of a set, in which references resolve.
pub fn manifests(policy: &Policy, settings: &Settings, manifests: &Manifests) -> Vec<Finding> {
    let reviewer = Reviewer::new(policy, settings, &SharedWork::default());
    let mut findings = reviewer.set(manifests, &|_| crate::finding::Running::Unknown);
    findings.extend(reviewer.unused_waivers(manifests.objects()));
    sort_and_dedup(findings)
}
