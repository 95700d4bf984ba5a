//! A fix that a program can make.

/// What to change at a finding's place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Edit {
    /// Take out the flag or the field of this name.
    Remove(String),
    /// Take out this feature gate, and its flag if no other gate is left.
    RemoveGate(String),
    /// Write the second word in place of the first.
    Replace(String, String),
}

/// A rule's fix, as data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The change.
    pub edit: Edit,
    /// The cluster behaves as it did, at the version that it runs.
    pub is_safe: bool,
}
