//! The table of `docs/verdicts.md`, against the built modules. What is about skew is with that policy's
//! tests.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod arrivals;
mod cases;
mod deny_new;
mod fleet;
mod replies;
mod rows;
mod topology;
