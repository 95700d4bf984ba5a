//! Writes the tables of `facts` that follow from upstream's own releases. `CONTRIBUTING.md` says where to get those.

pub mod binaries;
pub mod schemas;
