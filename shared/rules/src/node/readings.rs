//! The configs that were read last. Pools share templates, and four policies ask for each.

use std::cell::RefCell;
use std::rc::Rc;

use super::NodeConfig;
use crate::finding::{Context, Finding};
use crate::object::{Object, limits};

/// Enough for a pool's config and its control plane's, with room for the pool before.
const KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct Readings(RefCell<Vec<Reading>>);

struct Reading {
    holder: Object,
    node: Rc<NodeConfig>,
    findings: Vec<Finding>,
    work: usize,
}

impl Readings {
    /// What `read` makes of `holder`. A reading that is used again reports and costs what it did
    /// the first time, so that no verdict depends on what was judged before.
    pub fn of(
        &self,
        cx: &Context<'_>,
        holder: &Object,
        read: &dyn Fn() -> NodeConfig,
    ) -> Rc<NodeConfig> {
        let before = cx.allowance.paid();
        let fits = |known: &&Reading| {
            known.holder.same(holder) && before.saturating_add(known.work) <= limits::WORK
        };
        if let Some(known) = self.0.borrow().iter().find(fits) {
            cx.spend(known.work);
            known.findings.iter().for_each(|finding| cx.keep(finding.clone()));
            return known.node.clone();
        }

        let (node, findings) = cx.capture(|| Rc::new(read()));
        findings.iter().for_each(|finding| cx.keep(finding.clone()));
        if !cx.is_spent() {
            let work = cx.allowance.paid() - before;
            let mut kept = self.0.borrow_mut();
            kept.truncate(KEPT - 1);
            kept.insert(0, Reading { holder: holder.clone(), node: node.clone(), findings, work });
        }
        node
    }
}
