//! All policies together, over whole manifests.

#![cfg(test)]

mod crds;
mod examples;
mod fixtures;
mod look_alikes;
mod removed_flags;
mod support;
mod topology;
mod upstream;
