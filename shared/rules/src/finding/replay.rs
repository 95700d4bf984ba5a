//! Work that is done once and used several times.

use super::{Context, Finding};
use crate::object::limits;

/// The result of some work. Used again, it reports and costs what it did the first time, so that no
/// verdict depends on what was judged before.
pub(crate) struct Replay<T> {
    result: T,
    findings: Vec<Finding>,
    work: usize,
}

impl<T: Clone> Replay<T> {
    /// Does the work. There is nothing to keep if the allowance cut it short.
    pub fn record(cx: &Context<'_>, work: &dyn Fn() -> T) -> (T, Option<Self>) {
        let before = cx.allowance.paid();
        let (result, findings) = cx.capture(work);
        findings.iter().for_each(|finding| cx.keep(finding.clone()));
        let work = cx.allowance.paid() - before;
        (result.clone(), (!cx.is_spent()).then_some(Self { result, findings, work }))
    }

    /// `None` if the work no longer fits into the allowance.
    pub fn again(&self, cx: &Context<'_>) -> Option<T> {
        (cx.allowance.paid().saturating_add(self.work) <= limits::WORK).then(|| {
            cx.spend(self.work);
            self.findings.iter().for_each(|finding| cx.keep(finding.clone()));
            self.result.clone()
        })
    }
}
