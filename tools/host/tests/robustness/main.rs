//! No input hurts a module: seeded properties, and each limit. The host caps memory and time.
#![cfg(test)]

mod cost;
mod limits;
mod mutations;
mod properties;
