//! Which releases of Cluster API can upgrade a cluster to which Kubernetes.
//!
//! Sources: `reference/versions.md` and `user/troubleshooting.md` in its book, and
//! `DefaultFeatureGates` at each tag. Where release notes differ from the book, the widest range counts.

use std::ops::RangeInclusive;

use semver::Version;

use super::Minor;

/// From these patch releases on, kubeadm relies on the binding `kubeadm:apiserver-kubelet-client`.
const BINDING_NEEDED: [(u64, u64); 4] = [(33, 12), (34, 8), (35, 5), (36, 1)];
/// Every patch of this release does.
pub const BINDING_ALWAYS_NEEDED: Minor = Minor(37);
/// From these patch releases on, Cluster API makes that binding during an upgrade.
const BINDING_MADE: [(u64, u64); 3] = [(11, 11), (12, 8), (13, 2)];
pub const BINDING_FIXES: &str = "v1.11.11, v1.12.8, v1.13.2 or later";

/// kubeadm refuses its gate `ControlPlaneKubeletLocalMode`, which some releases of Cluster API add.
pub const LOCAL_MODE_REFUSED: Minor = Minor(36);
const LOCAL_MODE_ADDED: RangeInclusive<Version> = Version::new(1, 8, 0)..=Version::new(1, 12, 1);
pub const LOCAL_MODE_FIX: &str = "v1.12.2 or later";

/// From a minor and patch of Cluster API on: the oldest and the newest Kubernetes that it is tested with.
#[rustfmt::skip]
const TESTED: [((u64, u64), u16, u16); 13] = [
    ((7, 0), 24, 30), ((8, 0), 25, 31), ((9, 0), 26, 32), ((10, 0), 27, 33), ((11, 0), 28, 34),
    ((12, 0), 29, 34), ((12, 1), 29, 35), ((12, 8), 29, 36),
    ((13, 0), 30, 35), ((13, 1), 30, 36), ((13, 6), 30, 37),
    ((14, 0), 31, 36), ((14, 1), 31, 37),
];

/// Whether a release has a change that was brought to several minors, each at its own patch.
fn has(release: &Version, firsts: &[(u64, u64)]) -> bool {
    let own = firsts.iter().find(|(minor, _)| *minor == release.minor);
    own.map_or(firsts.iter().all(|(minor, _)| *minor < release.minor), |(_, patch)| {
        release.patch >= *patch
    })
}

pub fn needs_binding(kubernetes: &Version) -> bool {
    has(kubernetes, &BINDING_NEEDED)
}

/// Whether some patch of a minor needs the binding.
pub fn may_need_binding(kubernetes: Minor) -> bool {
    needs_binding(&Version::new(1, kubernetes.0.into(), u64::MAX))
}

pub fn makes_binding(cluster_api: &Version) -> bool {
    has(cluster_api, &BINDING_MADE)
}

pub fn adds_local_mode(cluster_api: &Version) -> bool {
    LOCAL_MODE_ADDED.contains(cluster_api)
}

/// `None` for a minor of Cluster API that the table does not have.
pub fn tested_with(cluster_api: &Version) -> Option<RangeInclusive<Minor>> {
    let is_reached =
        |(minor, patch): (u64, u64)| minor == cluster_api.minor && patch <= cluster_api.patch;
    TESTED
        .iter()
        .rfind(|(first, ..)| is_reached(*first))
        .map(|(_, oldest, newest)| Minor(*oldest)..=Minor(*newest))
}

#[test]
fn a_backport_counts_from_its_own_patch_in_each_minor() {
    let needs = |minor, patch| needs_binding(&Version::new(1, minor, patch));
    assert_eq!(
        [needs(32, 99), needs(34, 7), needs(34, 8), needs(36, 0), needs(37, 0)],
        [false, false, true, false, true]
    );
    let makes = |minor, patch| makes_binding(&Version::new(1, minor, patch));
    assert_eq!(
        [makes(10, 99), makes(13, 1), makes(13, 2), makes(14, 0)],
        [false, false, true, true]
    );
}
