//! Follows shell commands far enough to know which files they leave.
//!
//! Nothing is run. A condition cannot be decided here, so every branch is taken and every loop is
//! passed once. A file is marked as uncertain if a branch removes it, or if a branch that tests a
//! version writes it. A program that is not known is assumed to write no file and print unknown text.

mod command;
mod disk;
mod programs;
mod scope;
mod scripts;
mod transfers;

use std::collections::BTreeSet;

use upgrade_guard_syntax::Work;
use upgrade_guard_syntax::shell::branches::{Branches, Reach};
use upgrade_guard_syntax::shell::lex::{self, Redirect, Simple};
use upgrade_guard_syntax::shell::words::{self, Expander, Quoting};

use super::{NodeConfig, Text};
use crate::finding::Context;
use crate::object::Place;
use scope::{Mark, Scope};

pub use command::Command;

/// Scripts within scripts, and substitutions within substitutions.
const DEPTH: usize = 8;

/// Words that only put the next word in command position.
const PREFIXES: &[&str] = &[
    "if", "then", "else", "elif", "do", "while", "until", "!", "time", "sudo", "env", "exec",
    "command", "nohup", "nice",
];

/// One entry of a list of commands.
pub(super) struct Entry {
    pub text: Text,
    /// It runs after the kubelet has started.
    pub late: bool,
}

struct Shell<'a> {
    cx: &'a Context<'a>,
    node: &'a mut NodeConfig,
    scope: Scope,
    /// The script files that were followed.
    followed: BTreeSet<String>,
    depth: usize,
    /// The place of the command being read.
    place: Option<Place>,
    /// Nothing is known to run the script being read, so it may add content but take none away.
    tentative: bool,
    branches: Branches,
    /// Whether the command being read runs.
    reach: Reach,
    /// The command being read runs after the kubelet has started.
    late: bool,
}

/// Commands whose output is redirected together.
#[derive(Default)]
struct Group {
    close: &'static str,
    /// Set where they run in a shell of their own.
    child: Option<Mark>,
    printed: Text,
}

/// Follows the entries of the command lists, which make one script on the node, then other scripts.
pub(super) fn run<'a>(cx: &'a Context<'a>, node: &'a mut NodeConfig, entries: &[Entry]) {
    let mut shell = Shell {
        cx,
        node,
        scope: Scope::new(),
        followed: BTreeSet::new(),
        depth: 0,
        place: None,
        tentative: false,
        branches: Branches::default(),
        reach: Reach::Sure,
        late: false,
    };
    let mut rest = entries;
    while let Some((first, later)) = rest.split_first() {
        let (more, later) = later.split_at(entries_in_heredoc(cx, &first.text, later));
        let mut script = first.text.clone();
        more.iter().for_each(|entry| script.append_line(&entry.text));
        shell.late = first.late;
        shell.script(&script);
        rest = later;
    }
    (shell.late, shell.branches) = (false, Branches::default());
    shell.scope.enter("/".into());
    shell.other_scripts(entries);
}

/// How many of the later entries belong to a heredoc that `entry` leaves open.
fn entries_in_heredoc(cx: &Context<'_>, entry: &Text, later: &[Entry]) -> usize {
    if !entry.as_str().contains("<<") {
        return 0;
    }
    let commands = lex::lex(entry.as_str(), &cx.allowance);
    let open =
        commands.iter().flat_map(|simple| &simple.redirects).find_map(|redirect| match redirect {
            Redirect::Heredoc(heredoc) if !heredoc.closed => Some(&heredoc.marker),
            _ => None,
        });
    let Some(marker) = open else { return 0 };
    // An entry that opens a heredoc of its own keeps its marker.
    let candidates = later
        .iter()
        .map(|entry| &entry.text)
        .take_while(|entry| !cx.contains(entry.as_str(), "<<") && !cx.is_spent());
    candidates
        .enumerate()
        .find(|(_, entry)| entry.as_str().lines().any(|line| line.trim() == marker))
        .map_or(0, |(at, _)| at + 1)
}

impl Shell<'_> {
    /// Follows a script, and returns what it prints.
    fn script(&mut self, script: &Text) -> Text {
        let commands = lex::lex(script.as_str(), &self.cx.allowance);
        if self.depth >= DEPTH {
            script
                .place(0)
                .into_iter()
                .for_each(|place| self.cx.unreadable(place, "scripts are nested too deeply"));
            return Text::default();
        }
        self.depth += 1;
        let outer = (self.place.take(), self.reach);
        // The script itself, then each open `{` or `(` within it.
        let mut groups = vec![Group::default()];
        let mut pipe = None;
        for simple in commands {
            self.place = script.place(simple.line);
            let Some(place) = self.place.clone().filter(|_| {
                self.cx.pay(Work::Records(4 + simple.words.len() + 2 * simple.redirects.len()))
            }) else {
                break;
            };
            self.reach = self.branches.step(&simple).max(outer.1);
            let mut raw = simple.words.as_slice();
            // With no subshell open, it ends a pattern of `case`.
            if groups.last().is_some_and(|group| group.child.is_none()) {
                raw = raw.strip_prefix(&[")"]).unwrap_or(raw);
            }
            while let Some((first, rest)) = raw
                .split_first()
                .filter(|(first, _)| PREFIXES.contains(first) || ["{", "("].contains(first))
            {
                groups.extend(match *first {
                    "{" => Some(Group { close: "}", ..Group::default() }),
                    "(" => Some(Group {
                        close: ")",
                        child: Some(self.scope.mark()),
                        ..Group::default()
                    }),
                    _ => None,
                });
                raw = skip_options(first, rest);
            }
            let input = self.input(script, &simple, &place).or(pipe.take());
            let output = match groups.pop_if(|group| raw.first() == Some(&group.close)) {
                Some(Group { child, printed, .. }) => {
                    child.into_iter().for_each(|mark| self.scope.return_to(mark));
                    printed.pay(self.cx);
                    printed
                }
                None => self.command(raw, input, place),
            };
            match self.redirect(&simple, output) {
                output if simple.piped => pipe = Some(output),
                output => {
                    groups.last_mut().into_iter().for_each(|group| group.printed.append(&output))
                }
            }
        }
        self.depth -= 1;
        (self.place, self.reach) = outer;
        groups.into_iter().next().map(|group| group.printed).unwrap_or_default()
    }

    fn command(&mut self, raw: &[&str], input: Option<Text>, place: Place) -> Text {
        let mut words: Vec<String> =
            raw.iter().map(|word| words::expand(word, Quoting::Bare, self)).collect();
        let declares = words.first().is_some_and(|first| {
            ["export", "local", "readonly", "declare"].contains(&first.as_str())
        });
        let assigned =
            words.iter().skip(usize::from(declares)).map_while(|word| words::assignment(word));
        let mut count = usize::from(declares);
        for (name, value) in assigned {
            self.assign(name, value);
            count += 1;
        }
        let mut program = words.split_off(count);
        // `$KUBECTL get` may hold a program and its options.
        if raw.get(count).is_some_and(|word| word.starts_with('$')) {
            let first = program.remove(0);
            let parts = first.split_whitespace().skip_while(|part| PREFIXES.contains(part));
            let paid = parts.take_while(|_| self.cx.pay(Work::Records(1)));
            program.splice(..0, paid.map(str::to_owned));
        }
        // An installer takes its arguments in a variable, so assignments are kept as commands too.
        self.node.commands.extend((count > 0).then(|| Command {
            words,
            place: place.clone(),
            late: self.late,
        }));
        if program.is_empty() {
            return Text::default();
        }
        let command = Command { words: program, place, late: self.late };
        self.node.commands.push(command.clone());
        let output = self.program(&command, input, raw.iter().any(|word| word.contains('\n')));
        if output.pay(self.cx) { output } else { Text::default() }
    }

    fn assign(&mut self, name: &str, value: &str) {
        let (name, value) = match name.strip_suffix('+') {
            Some(name) => (name, self.variable(name).unwrap_or_default() + value),
            None => (name, value.to_owned()),
        };
        // Where branches disagree, the variable stays as written, like one that is not known. One
        // that only adds to it is taken.
        let disagrees = self.reach > Reach::Sure
            && self.scope.variable(name).is_some_and(|known| !is_extended(known, &value));
        self.scope.assign(name, if disagrees { format!("${{{name}}}") } else { value });
    }

    fn input(&mut self, script: &Text, simple: &Simple<'_>, place: &Place) -> Option<Text> {
        simple.redirects.iter().rev().find_map(|redirect| match redirect {
            Redirect::Heredoc(heredoc) => {
                let lines = heredoc.body.split_inclusive('\n').map(|line| {
                    if heredoc.strip_tabs { line.trim_start_matches('\t') } else { line }
                });
                let body: String =
                    lines.chain((!heredoc.body.ends_with('\n')).then_some("\n")).collect();
                Some(script.excerpt(
                    heredoc.line,
                    if heredoc.quoted {
                        body
                    } else {
                        words::expand(&body, Quoting::Heredoc, self)
                    },
                ))
            }
            Redirect::HereString(word) => Some(Text::new(
                words::expand(word, Quoting::Bare, self) + "\n",
                place.clone(),
                false,
            )),
            Redirect::Read(word) => {
                let path = words::expand(word, Quoting::Bare, self);
                Some(self.read(&path, place))
            }
            Redirect::Write { .. } => None,
        })
    }

    /// Writes the output where the command sends it, and returns what is left for the pipe.
    fn redirect(&mut self, simple: &Simple<'_>, mut output: Text) -> Text {
        let cx = self.cx;
        for redirect in simple.redirects.iter().rev().take_while(|_| !cx.is_spent()) {
            if let Redirect::Write { target, append } = redirect {
                let path = words::expand(target, Quoting::Bare, self);
                let mut text = std::mem::take(&mut output);
                if !append && self.may_replace(&path, &text) {
                    let cause = "branches of a condition write it differently";
                    text.append(
                        &self
                            .place
                            .clone()
                            .map(|place| Text::unknown(place, cause))
                            .unwrap_or_default(),
                    );
                }
                self.write(&path, text, *append);
            }
        }
        output
    }
}

/// Whether `value` is `known`, or that with more words before or after it.
fn is_extended(known: &str, value: &str) -> bool {
    value == known
        || value.strip_prefix(known).is_some_and(|more| more.starts_with(' '))
        || value.strip_suffix(known).is_some_and(|more| more.ends_with(' '))
}

/// The words after the options of `sudo` or `env`.
fn skip_options<'a, 'b>(prefix: &str, mut words: &'a [&'b str]) -> &'a [&'b str] {
    while let Some((option, rest)) = words
        .split_first()
        .filter(|(word, _)| ["sudo", "env"].contains(&prefix) && word.starts_with('-'))
    {
        words = if *option == "-u" { rest.get(1..).unwrap_or_default() } else { rest };
    }
    words
}

impl Expander for Shell<'_> {
    fn variable(&self, name: &str) -> Option<String> {
        self.scope
            .variable(name)
            .filter(|value| self.cx.pay(Work::Expand(value.len())))
            .map(str::to_owned)
    }

    fn output(&mut self, script: &str) -> Option<String> {
        let text = Text::new(script.to_owned(), self.place.clone()?, false);
        let printed = self.in_child(|shell| shell.script(&text));
        (printed.gap.is_none() && !printed.partial && !script.starts_with('('))
            .then(|| printed.as_str().trim_end_matches('\n').to_owned())
    }
}
