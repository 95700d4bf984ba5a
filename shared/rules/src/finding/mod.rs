//! Rules, what they find, the settings and waivers that apply to it, and the context that a rule is given.

pub mod common;
mod context;
mod field;
mod memo;
mod occasion;
mod policy;
mod repair;
mod replay;
mod rule;
pub mod settings;
mod statement;
mod validation;
pub mod waiver;

pub use context::Context;
pub use field::Field;
pub(crate) use memo::{Memo, Remembered};
pub use occasion::{Occasion, Operation, Write};
pub use policy::{Policy, Read, Watch};
pub use repair::{Edit, Repair};
pub(crate) use replay::Replay;
pub use rule::Rule;
pub use settings::Settings;
pub use statement::{Caveat, Effect, Finding, Level};
