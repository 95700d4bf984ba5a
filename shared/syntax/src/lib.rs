//! Readers for the languages that manifests are written in: YAML, Go templates, shell and sed.
//!
//! The input may be hostile, so no reader panics, and each pays for its work from an [`Allowance`].

mod budget;
pub mod decode;
pub mod glob;
pub mod gotemplate;
pub mod limits;
mod path;
mod regex;
pub mod sed;
pub mod shell;
mod work;
pub mod yaml;

pub use path::{Path, Step};
pub use work::{Allowance, Work};
