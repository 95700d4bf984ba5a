//! The node policies, on sets of manifests. What admission makes of their findings is tested
//! against the built modules, in `tools/host/tests`.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod cgroup;
mod files;
mod installs;
mod ipvs;
mod sets;
mod settings;
mod shell;
mod static_pod;
mod support;
mod topology;
