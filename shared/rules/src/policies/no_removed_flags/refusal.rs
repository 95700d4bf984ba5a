//! Puts into words that a release refuses a name, in the same way for each rule.

use crate::facts::Span;
use crate::facts::flags::{self, Class, Evidence};
use crate::finding::{Context, Edit, Finding, Level, Rule};
use crate::fleet::Bootstrap;
use crate::node::{Argument, Gate, NodeConfig, Phase};
use crate::object::Place;

/// A name that a program is given.
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub program: &'static str,
    /// The file on the node that holds it; empty when a field does.
    pub file: &'a str,
    pub place: &'a Place,
    pub phase: Phase,
    /// Why it is not an error although its release refuses it, as a sentence.
    pub spared: Option<&'static str>,
    /// What takes it out, and whether that keeps the behaviour.
    pub repair: Option<&'a dyn Fn() -> (Edit, bool)>,
}

impl<'a> Named<'a> {
    pub fn new(name: &'a str, program: &'static str, file: &'a str, place: &'a Place) -> Self {
        Self { name, program, file, place, phase: Phase::Always, spared: None, repair: None }
    }

    /// The name of an argument.
    pub fn argument(argument: &'a Argument) -> Self {
        let Argument { component, name, file, place, name_place, phase, .. } = argument;
        let place = name_place.as_ref().unwrap_or(place);
        Self { phase: *phase, ..Self::new(name, component.name(), file, place) }
    }

    pub fn gate(gate: &'a Gate, program: &'static str) -> Self {
        Self { phase: gate.phase, ..Self::new(&gate.name, program, &gate.file, &gate.place) }
    }
}

/// A rule's words for a refusal.
pub(super) struct Wording<'a> {
    pub rule: &'static Rule,
    /// What stands before the name and after it: "the flag --", "".
    pub around: [&'a str; 2],
    /// What the program does: "exits on that flag".
    pub consequence: &'a str,
}

/// The machines, the Pod or the Node whose programs are judged.
pub(super) struct Runner<'a> {
    pub cx: &'a Context<'a>,
    pub span: Span,
    /// The start of a message about a program: `… would run kubelet 1.37`.
    pub would_run: &'a dyn Fn(&str) -> String,
    /// False where the release is only assumed, as for a template that nothing uses.
    pub has_version: bool,
    /// Whether `initConfiguration` can still be read.
    pub may_run_init: bool,
}

impl Runner<'_> {
    /// Reports the name, if the table lists it under `class`.
    pub fn check(&self, class: Class, named: &Named<'_>, wording: &Wording<'_>) {
        let Named { name, program, file, place, .. } = *named;
        let Some(block) = flags::find(class, name) else { return };
        let release = block.release;
        let (level, when) = match block.evidence {
            Evidence::Confirmed => (Level::Error, format!("From {release},")),
            Evidence::ByThen => (Level::Error, format!("From {release} at the latest,")),
            Evidence::Unconfirmed => {
                (Level::Warning, format!("It is announced, but not confirmed, that from {release}"))
            }
        };
        let Wording { rule, around: [before, after], consequence } = *wording;
        let location = if file.is_empty() { String::new() } else { format!(" in {file}") };
        let message = format!(
            "{} with {before}{name}{after}{location} ({place}). {when} {program} {consequence}.",
            (self.would_run)(program)
        );
        // A gate may be what turns its feature on at the release that runs now.
        let deadline = if release > self.span.own {
            format!(", at the latest with the upgrade to {release}")
        } else {
            String::new()
        };
        let kept_in = match program {
            _ if !NodeConfig::is_kubeadm_input(file) => "",
            "kubelet" => ", here and in a running cluster's ConfigMap kube-system/kubelet-config",
            "kube-proxy" => ", here and in a running cluster's ConfigMap kube-system/kube-proxy",
            _ => "",
        };
        let finding = Finding::new(rule, level, place.clone(), message)
            .fix([rule.fix, kept_in, &deadline].concat())
            .breaking_at(release, self.span);
        let finding = match named.repair.map(|repair| repair()) {
            Some((edit, is_safe)) => finding.repaired_by(edit, is_safe),
            None => finding,
        };
        self.report(finding, named);
    }

    /// Whether the release that runs now has made this change already.
    pub fn has_reached(&self, class: Class, name: &str) -> bool {
        flags::find(class, name).is_some_and(|block| {
            block.evidence != Evidence::Unconfirmed && block.release <= self.span.own
        })
    }

    /// Reports a finding about a name. It is no error where nothing reads the name.
    pub fn report(&self, finding: Finding, named: &Named<'_>) {
        let Named { name, program, file, phase, spared, .. } = *named;
        let finding = finding.identified_by(file, &[program, name].join(" "));
        let is_unread = phase == Phase::Init && !self.may_run_init;
        self.cx.report(match is_unread.then_some(Bootstrap::ONLY_AT_INIT).or(spared) {
            Some(why) => finding.at_most(Level::Warning).adding(why),
            None => finding,
        });
    }
}
