//! Follows shell commands far enough to know which files they leave.
//!
//! Nothing is run. A condition that only the machine can decide has every branch taken, and what such
//! a branch replaces or removes is kept, in doubt. A file that an unknown program may write gets a gap.

mod builtins;
mod command;
mod disk;
mod expansion;
mod flow;
mod foreign;
mod kubectl;
mod programs;
mod scope;
mod scripts;
mod sed;
mod simple;
mod transfers;
mod units;
mod unknown;
mod wrappers;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use upgrade_guard_syntax::Work;
use upgrade_guard_syntax::shell::parse::{Script, parse};

use super::literals::Literal;
use super::{NodeConfig, Text};
use crate::finding::Context;
use crate::object::Place;
use scope::{Saved, Scope};

pub use command::Command;

/// Scripts, functions and substitutions within one another.
const DEPTH: usize = 8;

/// One entry of a list of commands.
pub(super) struct Entry {
    pub text: Text,
    /// It runs after the kubelet has started.
    pub late: bool,
}

/// Whether a command runs. The order is from certain to doubtful.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    #[default]
    Sure,
    Maybe,
    /// Its condition tests a version, as in a config that serves several releases.
    ByVersion,
}

/// How a command ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success,
    Failure,
    /// With the reach of the commands that depend on it.
    Unknown(Reach),
}

impl Status {
    const UNKNOWN: Self = Self::Unknown(Reach::Maybe);

    fn of(holds: Option<bool>) -> Self {
        holds.map_or(Self::UNKNOWN, |holds| if holds { Self::Success } else { Self::Failure })
    }
}

/// What a command jumps out of. The order is from near to far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Jump {
    Continue,
    Break,
    Return,
    Exit,
    /// An exit that reports a fault. A machine that takes it does not come up.
    Abort,
}

struct Shell<'a> {
    cx: &'a Context<'a>,
    node: &'a mut NodeConfig,
    scope: Scope,
    functions: BTreeMap<String, Rc<Text>>,
    /// For each function that is running: what its local variables hide.
    locals: Vec<Saved>,
    /// The script files and units that were followed.
    followed: BTreeSet<String>,
    layout: disk::Layout,
    at: Position,
    /// Standard input, until a command reads it.
    input: Option<Text>,
    /// Standard output, where something keeps it.
    output: Option<Text>,
    /// The jump that is under way, and the farthest one that a branch may have made.
    jump: Option<Jump>,
    possible_jump: Option<Jump>,
    /// What the words of the command being read were made from.
    sources: Sources,
}

/// Where in the scripts the reader is.
#[derive(Clone, Default)]
struct Position {
    /// That of the command being read.
    place: Option<Place>,
    depth: usize,
    /// Compound commands within one another, over all scripts.
    nesting: usize,
    /// The depth of the script whose own variables are in sight.
    process: usize,
    is_bash: bool,
    reach: Reach,
    /// The innermost branch, numbered in the order in which branches start.
    branch: usize,
    in_condition: bool,
    /// Nothing is known to run the script, so it may add content but take none away.
    tentative: bool,
    late: bool,
    /// In the config's own commands: the first line that runs after the kubelet has started.
    late_from: usize,
}

#[derive(Default)]
struct Sources {
    literals: Vec<Literal>,
    has_conditional_value: bool,
    /// A file was read whose content is not known.
    has_unknown_file: bool,
}

/// Follows the entries of the command lists, which make one script on the node. Then the units and
/// scripts that those do not start.
pub(super) fn run<'a>(cx: &'a Context<'a>, node: &'a mut NodeConfig, entries: &[Entry]) {
    let (scope, functions, locals, followed, layout, at, sources) = Default::default();
    let (input, output, jump, possible_jump) = Default::default();
    let mut shell = Shell {
        cx,
        node,
        scope,
        functions,
        locals,
        followed,
        layout,
        at,
        input,
        output,
        jump,
        possible_jump,
        sources,
    };
    shell.scope.export("HOME", vec!["/root".to_owned()]);
    shell.in_child(|shell| shell.entries(entries));
    shell.at.late = false;
    shell.other_units();
    shell.scheduled();
    shell.other_scripts(entries);
}

fn pay_to_split(cx: &Context<'_>, text: &str) -> bool {
    cx.pay(Work::Bytes(text.len().saturating_mul(8)))
}

/// Some entries as one script, and the first of its lines that is late.
fn joined(entries: &[Entry]) -> (Text, usize) {
    let (mut script, mut late_from) = (Text::default(), usize::MAX);
    for Entry { text, late } in entries {
        let line = script.append_line(text);
        late_from = if *late { late_from.min(line) } else { late_from };
    }
    (script, late_from)
}

impl Shell<'_> {
    /// An entry is read alone, so that a slip in it spoils no other, unless it leaves something open.
    fn entries(&mut self, mut rest: &[Entry]) -> Status {
        while let Some((first, later)) = rest.split_first().filter(|_| self.jump.is_none()) {
            let script = parse(first.text.as_str(), &self.cx.allowance);
            let more = match &script.open_heredoc {
                _ if script.is_open => later.len(),
                Some(marker) => self.entries_in_heredoc(marker, later),
                None => 0,
            };
            let (own, later) = rest.split_at(1 + more);
            if more == 0 {
                self.at.late_from = if first.late { 0 } else { usize::MAX };
                self.parsed(&first.text, &script);
            } else {
                let text;
                (text, self.at.late_from) = joined(own);
                self.parsed(&text, &parse(text.as_str(), &self.cx.allowance));
            }
            rest = later;
        }
        Status::Success
    }

    /// An entry that opens a heredoc of its own keeps its marker.
    fn entries_in_heredoc(&self, marker: &str, later: &[Entry]) -> usize {
        let texts = later.iter().map(|entry| entry.text.as_str());
        let mut candidates =
            texts.take_while(|text| !self.cx.contains(text, "<<") && !self.cx.is_spent());
        candidates
            .position(|text| text.lines().any(|line| line.trim() == marker))
            .map_or(0, |at| at + 1)
    }

    /// Follows a script in this shell.
    fn script(&mut self, text: &Text) -> Status {
        let script = parse(text.as_str(), &self.cx.allowance);
        if self.at.depth >= DEPTH {
            return self.give_up(text.place(0), "scripts are nested too deeply");
        }
        let outer = self.at.clone();
        self.at.depth += 1;
        let status = self.parsed(text, &script);
        self.at = outer;
        status
    }

    fn parsed(&mut self, text: &Text, script: &Script<'_>) -> Status {
        if let Some(line) = script.broken_at.or(script.is_open.then_some(0)) {
            self.give_up(text.place(line), "its shell syntax is not understood");
        }
        self.list(text, &script.list)
    }

    /// For commands that could do anything, and so concern every policy.
    fn give_up(&self, place: Option<Place>, cause: &str) -> Status {
        place
            .into_iter()
            .filter(|_| !self.at.tentative)
            .for_each(|place| self.cx.unreadable(place, cause));
        Status::UNKNOWN
    }

    fn reach(&self) -> Reach {
        self.at.reach.max(if self.possible_jump.is_some() { Reach::Maybe } else { Reach::Sure })
    }

    /// Pays for making so many words or commands. False once the allowance is used up.
    fn pay_for(&self, records: usize) -> bool {
        self.cx.pay(Work::Records(records))
    }

    fn pay_to_expand(&self, bytes: usize) -> bool {
        self.cx.pay(Work::Expand(bytes))
    }

    fn print(&mut self, text: &Text) {
        if let Some(output) = self.output.as_mut().filter(|_| text.pay(self.cx)) {
            output.append(text);
        }
    }

    /// Follows some commands, and returns what they print.
    fn capture(&mut self, follow: impl FnOnce(&mut Self) -> Status) -> (Status, Text) {
        let outer = self.output.replace(Text::default());
        let status = follow(self);
        (status, std::mem::replace(&mut self.output, outer).unwrap_or_default())
    }

    /// Follows some commands with this on their standard input, if it is anything.
    fn feed(&mut self, input: Option<Text>, follow: impl FnOnce(&mut Self) -> Status) -> Status {
        let outer = input.map(|input| self.input.replace(input));
        let status = follow(self);
        outer.into_iter().for_each(|outer| self.input = outer);
        status
    }

    /// Follows a shell of its own, whose variables, directory and exit end with it.
    fn in_child(&mut self, follow: impl FnOnce(&mut Self) -> Status) -> Status {
        let (mark, at, possible_jump) = (self.scope.mark(), self.at.clone(), self.possible_jump);
        let status = follow(self);
        self.scope.return_to(mark);
        let is_certain = self.possible_jump == possible_jump;
        (self.at, self.jump, self.possible_jump) = (at, None, possible_jump);
        if is_certain { status } else { Status::UNKNOWN }
    }
}

#[cfg(test)]
mod agreement;
