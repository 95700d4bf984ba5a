//! The rules of upgrade-guard: pure functions from Kubernetes objects to findings.
//!
//! Nothing here does I/O or knows of Kubewarden. Other objects are reached through [`Lookup`],
//! and [`review`] is the way in.
//!
//! The modules below are layers: each imports only from those before it.

// A module's build has one policy, and so no use for what only the others call.
#![cfg_attr(not(feature = "all"), allow(dead_code, unused_imports))]

mod facts;

mod object;

mod finding;

pub mod node;

pub mod fleet;

pub mod policies;

pub mod review;

pub use facts::apis::served as served_apis;
pub use facts::{Minor, Span, image, is_placeholder, releases};
pub use finding::{
    Caveat, Context, Edit, Effect, Field, Finding, Level, Operation, Policy, Read, Repair, Rule,
    Running, Scope, Settings, SharedWork, Transition, Watch, World, common, settings, waiver,
};
pub use object::{
    Build, Gap, Kind, Lookup, LookupError, Manifests, NoLookup, Object, ObjectRef, Pairs, Path,
    Place, Query, Selector, Step, Surroundings, kinds, limits,
};
#[cfg(feature = "no-removed-apis")]
pub use policies::no_removed_apis::stored as dropped_apis;
pub use upgrade_guard_syntax::{glob, gotemplate, yaml};
