//! What each release stops accepting. A new release is a new block, and touches no rule.
//!
//! The lists are a lower bound, which is why an unknown name is never a finding.

mod derived;
mod written;

use super::Component;
use crate::facts::Minor;

/// How well a block is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// It changed in this release.
    Confirmed,
    /// It changed in this release or an earlier one.
    ByThen,
    /// Only announced, or known at second hand. Never more than a warning.
    Unconfirmed,
}

/// A kind of name that a release can stop accepting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// A flag of one component, removed.
    Flag(Component),
    /// A feature gate, removed. All components share one set.
    Gate,
    /// A feature gate, locked to this value.
    LockedTo(bool),
    /// A feature gate, added. Earlier releases refuse it.
    NewGate,
    /// An admission plugin, removed.
    Plugin,
    /// One of kubeadm's own gates, removed.
    KubeadmGate,
    /// A version of kubeadm's configuration API, removed.
    KubeadmApi,
    /// A field of the KubeletConfiguration that may no longer be set.
    KubeletField,
    /// A value that a field of the KubeletConfiguration may no longer have, as `field=value`.
    KubeletValue,
    /// A group version that `--runtime-config` may no longer name.
    GroupVersion,
    /// A version of a component's configuration file, removed.
    ConfigApi,
    /// An in-tree cloud provider, removed.
    CloudProvider,
    /// An in-tree cloud provider that is refused unless the gate `DisableCloudProviders` is off.
    GatedCloudProvider,
    /// A major version of containerd that the kubelet no longer works with.
    Containerd,
}

/// Changes that share a release and a source.
#[derive(Debug)]
pub(crate) struct Block {
    pub release: Minor,
    pub evidence: Evidence,
    /// Names are divided by spaces.
    pub changes: &'static [(Class, &'static str)],
}

/// The first block that lists `name`.
pub(crate) fn find(class: Class, name: &str) -> Option<&'static Block> {
    let lists = |&(listed, names): &(Class, &str)| {
        listed == class && names.contains(name) && names.split(' ').any(|n| n == name)
    };
    blocks().find(|block| block.changes.iter().any(lists))
}

/// Whether a removed flag does nothing at a release.
pub(crate) fn is_idle(flag: &str, release: Minor) -> bool {
    written::IDLE_FLAGS.iter().any(|(idle, since)| *idle == flag && *since <= release)
}

fn blocks() -> impl Iterator<Item = &'static Block> {
    derived::BLOCKS.iter().chain(written::BLOCKS)
}

#[cfg(test)]
mod tests;
