//! A finding: what a rule states about one place. Whether it denies a request is decided elsewhere.

mod grade;

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::facts::skew::Component;
use crate::facts::{Minor, Span};
use crate::finding::{Edit, Repair, Rule};
use crate::object::{Object, Place};

/// How serious a finding is. The order is from mild to severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Worth knowing; nothing to do.
    Note,
    /// Could not be judged.
    Unverified,
    /// Works at the version being judged; breaks later, or rests on a temporary override.
    Warning,
    /// Broken at the version being judged.
    Error,
}

impl Level {
    /// The level's name in reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Unverified => "unverified",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// What a finding may do to a request, once settings and waivers are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Nothing.
    Allow,
    /// Not broken yet, but a request may not introduce it (`denyNew`).
    DenyIfNew,
    /// Broken at the target, though not at the object's own version.
    DenyAtTarget,
    /// Broken at the object's own version.
    Deny,
}

/// One thing that is wrong, or could not be judged, with the place to edit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The policy's name.
    pub policy: &'static str,
    /// The rule's id.
    pub rule: &'static str,
    /// How serious it is.
    pub level: Level,
    /// The first release at which it breaks, where it depends on one.
    pub breaks_at: Option<Minor>,
    /// What to edit.
    pub place: Place,
    /// What is wrong, in whole sentences. It quotes names and paths, never file contents.
    pub message: String,
    /// What to do, as a clause that follows "Fix: ".
    pub fix: String,
    /// The fix as data, where it is mechanical.
    pub repair: Option<Repair>,
    /// The object whose machines suffer. Where a rule names none, the object being judged.
    pub workload: Option<Object>,
    /// The pool of a topology or the group of a kops cluster, when `workload` has several.
    pub pool: Option<String>,
    /// What it may do to a request. It follows from the rest, once settings and waivers are applied.
    pub effect: Effect,
    /// The file on the node and the offending value.
    identity: (String, String),
    onset: Onset,
    stance: Stance,
    caveat: Option<Caveat>,
    /// A later release at which it is no fault.
    pub(crate) ends_at: Option<Minor>,
}

/// Why a write that brings an error in may leave no cluster worse off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caveat {
    /// It is in a template that nothing uses.
    Unused,
    /// It ends with the workload's next change of version.
    EndsWithBump,
    /// What it says is lacking was lacking before the object existed.
    TakesNothingAway,
    /// It is inferred from a name, and a cluster that already runs this minor may have got past it.
    OnlyForBump,
}

/// When a fault takes effect. The order is from soonest to latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Onset {
    /// At the object's own version.
    Now,
    /// At a later release, up to the target.
    ByTarget,
    /// After every release that is being judged.
    Beyond,
}

/// What a finding says of a request, apart from its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stance {
    /// The level decides.
    ByLevel,
    /// A request may not introduce it, even where nothing is broken yet.
    NotAnew,
    /// It never denies, whatever the settings say.
    Advisory,
    /// An operator has accepted it.
    Waived,
}

impl Onset {
    fn of(release: Minor, span: Span) -> Self {
        match (release > span.own, release > span.judged) {
            (_, true) => Self::Beyond,
            (true, _) => Self::ByTarget,
            _ => Self::Now,
        }
    }
}

impl Finding {
    /// A finding with the rule's general fix.
    pub fn new(rule: &Rule, level: Level, place: Place, message: String) -> Self {
        Self {
            policy: "",
            rule: rule.id,
            level,
            breaks_at: None,
            place,
            message,
            fix: rule.fix.to_owned(),
            repair: None,
            workload: None,
            pool: None,
            effect: Effect::Allow,
            identity: Default::default(),
            onset: Onset::Now,
            stance: Stance::ByLevel,
            caveat: None,
            ends_at: None,
        }
    }

    /// Says from which release it breaks. An error that `span` does not reach becomes a warning, and
    /// one that only the target reaches is marked as such.
    #[must_use]
    pub fn breaking_at(mut self, release: Minor, span: Span) -> Self {
        self.breaks_at = Some(release);
        self.onset = Onset::of(release, span);
        if self.onset == Onset::Beyond { self.at_most(Level::Warning) } else { self }
    }

    /// For what could not be judged by a policy that has no error before `release`. It then denies
    /// nothing before that release either.
    pub(crate) fn harmless_before(mut self, release: Minor, span: Span) -> Self {
        if self.level == Level::Unverified && self.breaks_at.is_none() {
            self.onset = Onset::of(release, span);
        }
        self
    }

    /// Marks an error that holds only because of the target, and so denies no update.
    #[must_use]
    pub fn only_at_target(mut self) -> Self {
        self.onset = self.onset.max(Onset::ByTarget);
        self
    }

    /// Marks a finding that no setting turns into a denial.
    #[must_use]
    pub fn excused(mut self) -> Self {
        self.stance = Stance::Advisory;
        self
    }

    /// Marks a finding that a request may not introduce, even where nothing is broken yet.
    pub(crate) fn not_anew(mut self) -> Self {
        self.stance = Stance::NotAnew;
        self
    }

    /// Marks an error that ends at `release`, with a caveat if one bump of a pool can get there.
    pub(crate) fn ending_at(mut self, release: Minor, span: Span) -> Self {
        self.ends_at = Some(release).filter(|release| span.own < *release);
        let is_near = span.own < release && release < Component::Kubelet.unsupported_from(span.own);
        if is_near { self.with_caveat(Caveat::EndsWithBump) } else { self }
    }

    pub(crate) fn with_caveat(mut self, caveat: Caveat) -> Self {
        self.caveat = Some(caveat);
        self
    }

    /// Why a write that brings it in may do no harm.
    pub fn caveat(&self) -> Option<Caveat> {
        self.caveat
    }

    /// Lowers the level, if it is higher.
    #[must_use]
    pub fn at_most(mut self, level: Level) -> Self {
        self.level = self.level.min(level);
        self
    }

    /// Adds a sentence to the message.
    #[must_use]
    pub fn adding(mut self, sentence: &str) -> Self {
        self.message.extend([" ", sentence]);
        self
    }

    /// Makes an error a warning that no setting turns into a denial. `why` is a sentence.
    pub(crate) fn tolerated(self, why: &str) -> Self {
        self.at_most(Level::Warning).adding(why).excused()
    }

    /// Names the policy that found it.
    pub(crate) fn of_policy(mut self, policy: &'static str) -> Self {
        self.policy = policy;
        self
    }

    /// Replaces the rule's general fix.
    #[must_use]
    pub fn fix(mut self, fix: impl Into<String>) -> Self {
        self.fix = fix.into();
        self
    }

    /// Gives the fix as data. It is safe if it changes no behaviour.
    #[must_use]
    pub fn repaired_by(mut self, edit: Edit, is_safe: bool) -> Self {
        self.repair = Some(Repair { edit, is_safe });
        self
    }

    /// Names the object whose machines suffer. Its waivers count.
    #[must_use]
    pub fn workload(mut self, workload: &Object) -> Self {
        self.workload = Some(workload.clone());
        self
    }

    /// Gives the file on the node, if any, and the offending value. With the rule and the workload
    /// they tell an old error from a new one, so they hold no list position and no template name.
    #[must_use]
    pub fn identified_by(mut self, file: &str, value: &str) -> Self {
        self.identity = (file.to_owned(), value.to_owned());
        self
    }

    /// Whether a request that introduces this is refused even where nothing is broken yet.
    pub fn refused_if_new(&self) -> bool {
        self.stance == Stance::NotAnew
    }

    /// The offending value.
    pub fn value(&self) -> &str {
        &self.identity.1
    }

    /// The rule and the workload, as a key.
    pub fn subject(&self) -> String {
        [self.rule, &self.sufferer()].join("\0")
    }

    /// The workload and its pool, as a key.
    pub(crate) fn sufferer(&self) -> String {
        self.workload.as_ref().unwrap_or(&self.place.object).key_with(self.pool.as_deref())
    }

    /// A key that two findings share exactly when they are the same error.
    pub fn key(&self) -> String {
        [self.subject().as_str(), &self.identity.0, &self.identity.1].join("\0")
    }
}

/// Shows the message, the fix and the rule.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stop = if self.fix.ends_with(['.', '\n']) { "" } else { "." };
        write!(f, "{} Fix: {}{stop} [{}]", self.message, self.fix, self.rule)
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("policy", self.policy)?;
        map.serialize_entry("rule", self.rule)?;
        map.serialize_entry("level", &self.level)?;
        map.serialize_entry("breaksAt", &self.breaks_at)?;
        map.serialize_entry("object", &self.place.object.id())?;
        map.serialize_entry("path", &self.place.path.to_string())?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("fix", &self.fix)?;
        map.end()
    }
}
