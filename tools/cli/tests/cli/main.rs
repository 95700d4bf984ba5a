//! Runs the real binary. One test program, because each takes seconds to link.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic)]

mod baseline;
mod cases;
mod commands;
mod files;
mod formats;
mod kustomize;
mod node;
mod overlays;
mod plan;
mod support;
