//! What a policy is: its rules, its settings, and the kinds that it needs.

use crate::finding::settings::Setting;
use crate::finding::{Context, Operation, Rule, common};
use crate::object::{Kind, Object};

/// Requests that a policy has to be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Watch {
    /// The kind.
    pub kind: Kind<'static>,
    /// The operations.
    pub operations: &'static [Operation],
    /// The subresource, if not the object itself.
    pub subresource: Option<&'static str>,
    /// The objects matter to the audit alone: no write is ever denied.
    pub audit_only: bool,
}

impl Watch {
    /// Creations and updates.
    pub const fn writes(kind: Kind<'static>) -> Self {
        Self {
            kind,
            operations: &[Operation::Create, Operation::Update],
            subresource: None,
            audit_only: false,
        }
    }

    /// Audits, which arrive as creations.
    pub const fn audits(kind: Kind<'static>) -> Self {
        Self { kind, operations: &[Operation::Create], subresource: None, audit_only: true }
    }
}

/// A kind that a policy looks up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Read {
    /// The kind.
    pub kind: Kind<'static>,
    /// It is listed, which takes `list` and `watch` besides `get`.
    pub listed: bool,
}

impl Read {
    /// Single objects, by name.
    pub const fn get(kind: Kind<'static>) -> Self {
        Self { kind, listed: false }
    }

    /// Lists as well.
    pub const fn list(kind: Kind<'static>) -> Self {
        Self { kind, listed: true }
    }
}

/// One policy. A module links only the one that it serves.
pub struct Policy {
    /// The name of its module and package.
    pub name: &'static str,
    /// What it refuses, in one sentence.
    pub summary: &'static str,
    /// Its own rules. Every policy also has [`common::RULES`].
    pub rules: &'static [&'static Rule],
    /// Its own settings. Every policy also has [`crate::settings::COMMON`].
    pub settings: &'static [&'static Setting],
    pub(crate) watches: fn() -> Vec<Watch>,
    pub(crate) reads: fn() -> Vec<Read>,
    /// Reports what is wrong with an object. Returns whether the policy knows its kind.
    pub(crate) check: fn(&Context<'_>, &Object) -> bool,
}

impl Policy {
    /// The requests that the policy has to be sent: the source of its metadata and webhook rules.
    pub fn watches(&self) -> Vec<Watch> {
        (self.watches)()
    }

    /// What it looks up, each kind once: the source of `contextAwareResources` and of RBAC.
    pub fn reads(&self) -> Vec<Read> {
        let mut reads: Vec<Read> = Vec::new();
        for read in (self.reads)() {
            match reads.iter_mut().find(|known| known.kind == read.kind) {
                Some(known) => known.listed |= read.listed,
                None => reads.push(read),
            }
        }
        reads
    }

    /// Its own rules, then the common ones.
    pub fn all_rules(&self) -> impl Iterator<Item = &'static Rule> + use<> {
        self.rules.iter().chain(common::RULES).copied()
    }

    /// The common settings, then its own.
    pub fn all_settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        crate::finding::settings::COMMON.iter().chain(self.settings).copied()
    }
}
