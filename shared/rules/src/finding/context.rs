//! What a rule is given besides the object: settings, look-ups, and the occasion.

use std::cell::{Cell, RefCell};

use upgrade_guard_syntax::{Allowance, Work};

use super::{Memo, Remembered};
use crate::finding::{Finding, Occasion, Operation, Settings, Write};
use crate::object::{Kind, Lookup, LookupError, Object, Query, Surroundings};

/// The surroundings of one object while one policy judges it.
pub struct Context<'a> {
    /// The policy's settings.
    pub settings: &'a Settings,
    /// Why the object is being judged.
    pub occasion: Occasion<'a>,
    /// The object being judged.
    pub subject: &'a Object,
    pub(crate) memo: &'a Memo,
    lookup: &'a dyn Lookup,
    findings: RefCell<Vec<Finding>>,
    pub(crate) allowance: Allowance,
    /// With [`Occasion::Before`]: judge the templates that the machines were really made from, which
    /// may not be those that their workload names now.
    pub(crate) as_running: bool,
    failed_lookups: Cell<usize>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        lookup: &'a dyn Lookup,
        occasion: Occasion<'a>,
        subject: &'a Object,
        memo: &'a Memo,
    ) -> Self {
        Self {
            settings,
            occasion,
            subject,
            memo,
            lookup,
            findings: RefCell::default(),
            allowance: Allowance::default(),
            as_running: false,
            failed_lookups: Cell::new(0),
        }
    }

    /// The request, in admission.
    pub fn write(&self) -> Option<&Write<'a>> {
        match &self.occasion {
            Occasion::Write(write) => Some(write),
            _ => None,
        }
    }

    /// The stored form of the subject, in an update.
    pub fn old(&self) -> Option<&'a Object> {
        self.write()?.old
    }

    /// Whether the subject is one of a set of manifests.
    pub fn is_offline(&self) -> bool {
        matches!(self.occasion, Occasion::Offline)
    }

    /// Whether the request creates this very object.
    pub(crate) fn creates(&self, object: &Object) -> bool {
        self.subject.same(object)
            && self.write().is_some_and(|it| it.operation == Operation::Create)
    }

    /// One object. Asking for the subject gives it as the request would leave it.
    pub fn get(&self, kind: &Kind<'_>, namespace: &str, name: &str) -> Result<Object, LookupError> {
        let subject = self.subject;
        if subject.name() == name
            && subject.is(kind)
            && (!kind.namespaced || subject.is_in(namespace))
        {
            return Ok(subject.clone());
        }
        self.pay(Work::Lookup);
        self.lookup.get(kind, namespace, name).inspect_err(|error| self.count(*error))
    }

    /// The objects of a kind, as stored.
    pub fn list(&self, kind: &Kind<'_>, query: &Query<'_>) -> Result<Vec<Object>, LookupError> {
        if !self.pay(Work::Lookup) {
            return Err(LookupError::Failed);
        }
        let objects = self.lookup.list(kind, query).inspect_err(|error| self.count(*error))?;
        self.pay(Work::Records(objects.len()));
        Ok(objects)
    }

    /// As [`Context::list`], over every overlay of a set of manifests.
    pub(crate) fn list_everywhere(&self, kind: &Kind<'_>) -> Vec<Object> {
        let listed = self.lookup.whole_set().and_then(|set| set.list(kind, &Query::default()).ok());
        listed.filter(|objects| self.pay(Work::Records(objects.len()))).unwrap_or_default()
    }

    fn count(&self, error: LookupError) {
        self.failed_lookups.update(|count| count + usize::from(error == LookupError::Failed));
    }

    /// Runs `judge`. Returns whether no limit on work or on look-ups cut it short.
    pub(crate) fn finishes(&self, judge: impl FnOnce()) -> bool {
        let failed = self.failed_lookups.get();
        judge();
        failed == self.failed_lookups.get() && !self.is_spent()
    }

    /// Records a finding, unless the allowance is used up: what was read after that is incomplete,
    /// and could make a healthy object look broken.
    pub fn report(&self, finding: Finding) {
        if !self.is_spent() {
            self.pay(Work::Report(finding.message.len()));
            self.keep(finding);
        }
    }

    /// Records a finding that was paid for, and then taken by [`Context::capture`].
    pub(crate) fn keep(&self, finding: Finding) {
        self.findings.borrow_mut().push(finding);
    }

    /// Takes from the allowance of [`crate::limits::WORK`]. False once it is used up.
    pub fn spend(&self, work: usize) -> bool {
        self.pay(Work::Bytes(work))
    }

    /// Only readers call this. A rule pays by reading.
    pub(crate) fn pay(&self, work: Work<'_>) -> bool {
        self.allowance.pay(work)
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.allowance.is_spent()
    }

    /// [`Vec::retain`], for a list that the input can make long and have filtered often.
    pub(crate) fn retain<T>(&self, list: &mut Vec<T>, keep: impl FnMut(&T) -> bool) {
        if self.pay(Work::Scan(list.len())) {
            list.retain(keep);
        }
    }

    /// The entries of a list that the input can make long and have searched often.
    pub(crate) fn scan<'l, T>(&self, list: &'l [T]) -> std::slice::Iter<'l, T> {
        if self.pay(Work::Scan(list.len())) { list.iter() } else { Default::default() }
    }

    /// [`str::contains`], for a text that the input can make long and have searched often.
    pub(crate) fn contains(&self, text: &str, word: &str) -> bool {
        self.pay(Work::Search(2 * text.len())) && text.contains(word)
    }

    /// The result of `search`, which runs once for each namespace and [`Lookup::viewpoint`]. Each
    /// search has a result type of its own.
    pub(crate) fn remember<T: Clone + 'static>(
        &self,
        namespace: &str,
        search: impl FnOnce() -> T,
    ) -> T {
        let key = [&self.lookup.viewpoint(), namespace].join("\0");
        self.memo.get::<Remembered<T>>().or_search(key, search)
    }

    /// Whether the other objects are in a cluster or in files.
    pub(crate) fn surroundings(&self) -> Surroundings {
        self.lookup.surroundings()
    }

    /// Runs `judge`, and hands back what it reported instead of keeping it.
    pub(crate) fn capture<T>(&self, judge: impl FnOnce() -> T) -> (T, Vec<Finding>) {
        let earlier = self.findings.take();
        let result = judge();
        (result, self.findings.replace(earlier))
    }
}
