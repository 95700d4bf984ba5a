//! JSON objects that know where they were written, their kinds, and the ways to find other objects.

pub mod kinds;
pub mod limits;
mod lookup;
mod manifests;
mod resource;
mod selector;
pub(crate) mod status;
mod value;

pub use kinds::Kind;
pub use lookup::{Lookup, LookupError, NoLookup, Query, Surroundings};
pub use manifests::{Build, Manifests, Pairs};
pub use resource::place::{Gap, Place};
pub(crate) use resource::place::{Trace, graft};
pub use resource::{CLUSTER_LABEL, Object, ObjectRef, cluster_name};
pub(crate) use resource::{group_of, or_default, write_name};
pub use selector::Selector;
pub use upgrade_guard_syntax::{Path, Step};
pub(crate) use value::{dig, entries, is_encrypted, mentions, text, value_at};
