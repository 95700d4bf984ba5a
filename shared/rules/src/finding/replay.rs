//! Work that is done once and used several times.

use std::cell::RefCell;
use std::collections::BTreeMap;

use upgrade_guard_syntax::Work;

use super::{Context, Finding};
use crate::object::{Object, limits};

/// How many results are kept. The policies take turns on each object of a set, so a few are enough
/// there. In a request each policy goes through all Clusters of a class before the next one starts.
const KEPT_IN_A_SET: usize = 32;
const KEPT_IN_A_REQUEST: usize = 4096;

/// Each policy sorts and rules on the findings that it takes over. Beyond so many, that takes time.
const FREE_FINDINGS: usize = 16;

/// The result of some work. Used again, it reports and costs what it did the first time, so that no
/// verdict depends on what was reviewed before.
pub(crate) struct Replay<T> {
    result: T,
    findings: Vec<Finding>,
    price: usize,
}

impl<T: Clone> Replay<T> {
    /// Does the work. There is nothing to keep if the allowance cut it short.
    pub fn record(cx: &Context<'_>, work: &dyn Fn() -> T) -> (T, Option<Self>) {
        let before = cx.allowance.paid();
        let (result, findings) = cx.capture(work);
        findings.iter().for_each(|finding| cx.keep(finding.clone()));
        let price = cx.allowance.paid() - before;
        (result.clone(), (!cx.is_spent()).then_some(Self { result, findings, price }))
    }

    /// `None` if the work no longer fits into the allowance.
    pub fn again(&self, cx: &Context<'_>) -> Option<T> {
        (cx.allowance.paid().saturating_add(self.price) <= limits::WORK).then(|| {
            cx.allowance.repay(self.price);
            for (index, finding) in self.findings.iter().enumerate() {
                let work = Work::Report(finding.message.len());
                if index >= FREE_FINDINGS && !cx.allowance.pay_again(work) {
                    break;
                }
                cx.keep(finding.clone());
            }
            self.result.clone()
        })
    }
}

/// The addresses of the inputs, and the variant.
type Key = (Vec<usize>, String);

/// A result is kept with its inputs, so that no other object gets one of their addresses.
type Kept<T> = (Vec<Object>, Replay<T>);

struct Replays<T>(RefCell<BTreeMap<Key, Kept<T>>>);

impl<T> Default for Replays<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl Context<'_> {
    /// The result of `work`, which depends only on `inputs` and `variant`. All policies share it.
    pub(crate) fn once<T: Clone + 'static>(
        &self,
        inputs: &[&Object],
        variant: &str,
        work: &dyn Fn() -> T,
    ) -> T {
        let replays = self.memo.shared::<Replays<T>>();
        let key: Key = (inputs.iter().map(|input| input.address()).collect(), variant.to_owned());
        if let Some(known) = replays.0.borrow().get(&key).and_then(|(_, it)| it.again(self)) {
            return known;
        }
        let (result, replay) = Replay::record(self, work);
        if let Some(replay) = replay {
            let mut kept = replays.0.borrow_mut();
            let is_request = self.memo.total_work().is_some();
            if kept.len() >= if is_request { KEPT_IN_A_REQUEST } else { KEPT_IN_A_SET } {
                kept.clear();
            }
            kept.insert(key, (inputs.iter().map(|&input| input.clone()).collect(), replay));
        }
        result
    }
}
