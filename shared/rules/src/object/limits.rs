//! The bounds on what is read. Passing one gives a refusal or an `unverified` finding.

pub use upgrade_guard_syntax::limits::{
    ALIAS_NODE_WEIGHT, ALIAS_WEIGHT, DEPTH, EMBEDDED_BYTES, WORK,
};

/// Bytes in one input file.
pub const FILE_BYTES: usize = 64 << 20;

/// Bytes of a name that a message shows: twice what Kubernetes allows, to leave room for placeholders.
pub(crate) const NAME_BYTES: usize = 512;

/// Values in one object of a request. A map counts as [`MAP_VALUES`], for the memory that it takes.
pub const VALUES: usize = 200_000;

/// See [`VALUES`].
pub const MAP_VALUES: usize = 8;

/// Bytes of a waiver annotation. A waiver that starts after them does not count.
pub(crate) const WAIVER_BYTES: usize = 4 << 10;
