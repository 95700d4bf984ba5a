//! Generated inputs that the limit tests and the benchmark share.

pub mod fleet;
pub mod hostile;
mod pattern;
mod random;

pub use random::Random;
