//! The syntax of POSIX shell and bash, and the small programs that only compute. What a command does
//! to a machine is up to the caller.
//!
//! A value that is not known stays in the text as a placeholder: `${NAME}`, or [`UNKNOWN`].

mod awk;
pub mod conditions;
pub mod filters;
pub mod lex;
mod parameter;
pub mod parse;
pub mod printing;
pub mod words;

pub use parameter::Expander;

/// Stands for the output of a command that is not known.
pub const UNKNOWN: &str = "$(…)";

/// Whether a value holds no placeholder. A dollar sign that was quoted counts as one too.
pub fn is_known(value: &str) -> bool {
    !value.contains('$') && !value.contains("{{")
}
