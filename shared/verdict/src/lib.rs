//! Decides which findings refuse a change, by comparing the world before it with the world after.
//!
//! [`Guard`] does that for one write to a cluster, and [`Change`] for two sets of files. Both end in
//! `harm` and `exemptions`, which `docs/verdicts.md` describes.

mod change;
mod deadlock;
mod exemptions;
mod guard;
mod harm;
mod ruling;
mod unchanged;
mod worlds;
mod write;

pub use change::Change;
pub use exemptions::is_kubelet;
pub use guard::Guard;
pub use ruling::{Ruling, Verdict, Write};
