//! The part of `sed` that bootstrap scripts use: `s`, `d`, `a`, `i` and `c`, with addresses.

use crate::budget::{Attempt, Budget};
use crate::regex::Regex;
use crate::shell::printing::unescape;
use crate::{Allowance, Work};

/// POSIX classes, as they are written inside brackets.
const CLASSES: [(&str, &str); 7] = [
    ("[:space:]", r"\s"),
    ("[:blank:]", r" \t"),
    ("[:digit:]", "0-9"),
    ("[:alpha:]", "a-zA-Z"),
    ("[:alnum:]", "a-zA-Z0-9"),
    ("[:lower:]", "a-z"),
    ("[:upper:]", "A-Z"),
];

/// The work of making one line, apart from its text.
const LINE_WORK: usize = 256;
/// The work of showing one line to one command.
const COMMAND_WORK: usize = 64;

/// The commands of a `sed` script.
pub struct Sed(Vec<Edit>);

struct Edit {
    from: Option<Address>,
    to: Option<Address>,
    action: Action,
}

struct Pattern {
    regex: Regex,
    /// In the syntax of an extended expression.
    source: String,
}

enum Address {
    Line(usize),
    Last,
    Matching(Pattern),
}

enum Action {
    /// `template` is `replacement` in the syntax of [`Regex::replace`].
    Substitute {
        pattern: Pattern,
        replacement: String,
        template: String,
        all: bool,
    },
    Delete,
    Append(String),
    Insert(String),
    Change(String),
}

/// A line of an edited text, without its line feed.
pub struct Line {
    pub text: String,
    /// Its number in the input, counted from 0. `None` for a line that the script wrote or changed.
    pub kept_from: Option<usize>,
}

impl Sed {
    /// `None` for a script that uses any other command.
    pub fn parse(script: &str, extended: bool, allowance: &Allowance) -> Option<Self> {
        allowance.pay(Work::Split(2 * script.len())).then_some(())?;
        allowance.lend(|budget| Self::parse_within(script, extended, budget))
    }

    fn parse_within(script: &str, extended: bool, budget: &mut Budget) -> Option<Self> {
        let mut parser = Parser { rest: script, extended, budget };
        let mut edits = Vec::new();
        loop {
            parser.rest = parser.rest.trim_start_matches([' ', ';', '\n', '\t']);
            if parser.rest.is_empty() {
                return Some(Self(edits));
            }
            let from = parser.address()?;
            let to = if parser.eat(',') { parser.address()? } else { None };
            edits.push(Edit { from, to, action: parser.action()? });
        }
    }

    /// The edited lines. `None` if that takes more work than is allowed.
    ///
    /// `partial` says that the file has more content than `input`, which is not known. An edit that
    /// matches nothing in `input` is then assumed to match there, and what it inserts is appended.
    pub fn apply(&self, input: &str, partial: bool, allowance: &Allowance) -> Option<Vec<Line>> {
        allowance.pay(Work::Records(input.lines().count())).then_some(())?;
        let last = input.lines().count();
        let mut states = vec![State::default(); self.0.len()];
        allowance.lend(|budget| {
            let mut lines = Vec::new();
            for (number, text) in input.lines().enumerate() {
                let line = Line { text: text.into(), kept_from: Some(number) };
                self.cycle(line, (number + 1, last), &mut states, &mut lines, budget).ok()?;
            }
            let idle = self.0.iter().zip(states).filter(|(_, state)| partial && !state.has_changed);
            for text in idle.filter_map(|(edit, _)| edit.action.addition()) {
                lines.extend(written(&text));
            }
            Some(lines)
        })
    }

    /// Takes one line through every command. `position` is its number, and that of the last line.
    fn cycle(
        &self,
        line: Line,
        position: (usize, usize),
        states: &mut [State],
        lines: &mut Vec<Line>,
        budget: &mut Budget,
    ) -> Attempt<()> {
        let (mut current, mut appended, before) = (Some(line), Vec::new(), lines.len());
        for (edit, state) in self.0.iter().zip(states) {
            let Some(line) = &mut current else { break };
            budget.spend(line.text.len() + COMMAND_WORK)?;
            if !edit.selects(&line.text, position, state, budget)? {
                continue;
            }
            match &edit.action {
                Action::Substitute { pattern, template, all, .. } => {
                    let text = pattern.regex.replace(&line.text, template, *all, budget)?;
                    if text == line.text {
                        continue;
                    }
                    *line = Line { text, kept_from: None };
                }
                Action::Delete => current = None,
                Action::Append(text) => appended.extend(written(text)),
                Action::Insert(text) => lines.extend(written(text)),
                Action::Change(text) => {
                    lines.extend(written(text).filter(|_| !state.in_range));
                    current = None;
                }
            }
            state.has_changed = true;
        }
        match current {
            Some(Line { text, kept_from: None }) => lines.extend(written(&text)),
            kept => lines.extend(kept),
        }
        lines.append(&mut appended);
        budget.spend(lines.iter().skip(before).map(|line| line.text.len() + LINE_WORK).sum())
    }
}

/// What a command remembers from line to line.
#[derive(Clone, Default)]
struct State {
    in_range: bool,
    has_changed: bool,
}

fn written(text: &str) -> impl Iterator<Item = Line> {
    text.split('\n').map(|text| Line { text: text.to_owned(), kept_from: None })
}

impl Edit {
    fn selects(
        &self,
        line: &str,
        (number, last): (usize, usize),
        state: &mut State,
        budget: &mut Budget,
    ) -> Attempt<bool> {
        let mut hits = |address: &Address| match address {
            Address::Line(wanted) => Ok(number == (*wanted).max(1)),
            Address::Last => Ok(number == last),
            Address::Matching(pattern) => {
                pattern.regex.find(line, budget).map(|found| found.is_some())
            }
        };
        let is_selected = state.in_range || self.from.as_ref().map_or(Ok(true), &mut hits)?;
        // A pattern that ends a range is looked for from its second line on, unless it starts at line 0.
        let may_end = state.in_range || matches!(self.from, Some(Address::Line(0)));
        state.in_range = match &self.to {
            Some(Address::Line(end)) => is_selected && number < *end,
            Some(to @ Address::Last) => is_selected && !hits(to)?,
            Some(to) => is_selected && !(may_end && hits(to)?),
            None => false,
        };
        Ok(is_selected)
    }
}

impl Action {
    fn addition(&self) -> Option<String> {
        match self {
            Self::Substitute { pattern, replacement, .. } => {
                let starts: Vec<String> =
                    (0..10).map(|group| fixed_start(&pattern.source, group)).collect();
                Some(fill(replacement, "$", &|group| {
                    starts.get(group).cloned().unwrap_or_default()
                }))
            }
            Self::Append(text) | Self::Insert(text) | Self::Change(text) => Some(text.clone()),
            Self::Delete => None,
        }
    }
}

/// The letters with which a group of the pattern must start: all that is known of what it matches.
fn fixed_start(pattern: &str, group: usize) -> String {
    let start = if group == 0 { Some(pattern) } else { pattern.split('(').nth(group) };
    let start =
        start.unwrap_or_default().replace("\\s*", "").replace("[\\s]*", "").replace(".*", "*");
    start
        .trim_start_matches(['^', '(', ' ', '*'])
        .chars()
        .take_while(|char| !"()[]{}*+?|$".contains(*char))
        .filter(|char| *char != '\\')
        .collect()
}

/// The replacement side of `s`, in the syntax of [`Regex::replace`].
fn for_regex(replacement: &str) -> String {
    fill(replacement, "$$", &|group| format!("${{{group}}}"))
}

/// The replacement side of `s`, with `&` and `\1` to `\9` filled in, and `dollar` for each `$`.
fn fill(replacement: &str, dollar: &str, group: &dyn Fn(usize) -> String) -> String {
    let mut out = String::new();
    let mut chars = replacement.chars();
    while let Some(char) = chars.next().filter(|_| out.len() <= crate::limits::EMBEDDED_BYTES) {
        match (char, if char == '\\' { chars.next() } else { None }) {
            ('&', _) => out.push_str(&group(0)),
            (_, Some(digit @ '0'..='9')) => out.push_str(&group(digit as usize - '0' as usize)),
            ('$', _) | (_, Some('$')) => out.push_str(dollar),
            (_, Some('n')) => out.push('\n'),
            (_, Some('t')) => out.push('\t'),
            (char, escaped) => out.push(escaped.unwrap_or(char)),
        }
    }
    out
}

struct Parser<'a> {
    rest: &'a str,
    extended: bool,
    budget: &'a mut Budget,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.starts_with(wanted) && self.next().is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|char| !wanted(char)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn until(&mut self, delimiter: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.next()? {
                '\\' if self.eat(delimiter) => text.push(delimiter),
                '\\' => text.extend(['\\', self.next()?]),
                char if char == delimiter => return Some(text),
                char => text.push(char),
            }
        }
    }

    /// The outer `None` is a fault, the inner one the absence of an address.
    fn address(&mut self) -> Option<Option<Address>> {
        if self.eat('$') {
            return Some(Some(Address::Last));
        }
        let delimiter = if self.eat('\\') { self.next() } else { self.eat('/').then_some('/') };
        if let Some(delimiter) = delimiter {
            let pattern = self.until(delimiter)?;
            return Some(Some(Address::Matching(self.regex(&pattern, false)?)));
        }
        Some(self.take_while(|char| char.is_ascii_digit()).parse().ok().map(Address::Line))
    }

    fn action(&mut self) -> Option<Action> {
        self.take_while(|char| char == ' ');
        Some(match self.next()? {
            'd' => Action::Delete,
            'a' => Action::Append(self.text()),
            'i' => Action::Insert(self.text()),
            'c' => Action::Change(self.text()),
            's' => {
                let delimiter = self.next()?;
                let (pattern, replacement) = (self.until(delimiter)?, self.until(delimiter)?);
                let flags = self.take_while(|char| matches!(char, 'g' | 'i' | 'I' | '1'));
                Action::Substitute {
                    pattern: self.regex(&pattern, flags.contains(['i', 'I']))?,
                    template: for_regex(&replacement),
                    replacement,
                    all: flags.contains('g'),
                }
            }
            _ => return None,
        })
    }

    /// The text of `a`, `i` or `c`: the rest of the line, and further lines after a backslash.
    fn text(&mut self) -> String {
        self.take_while(|char| char == ' ');
        let _ = self.eat('\\') && self.eat('\n');
        let mut text = self.take_while(|char| char != '\n').to_owned();
        while text.ends_with('\\') && self.eat('\n') {
            text.pop();
            text.push('\n');
            text.push_str(self.take_while(|char| char != '\n'));
        }
        unescape(&text.replace("\\ ", " "))
    }

    /// In a basic expression, the characters of [`SWAPPED`] are special only after a backslash.
    fn regex(&mut self, pattern: &str, any_case: bool) -> Option<Pattern> {
        const SWAPPED: &str = "(){}|+?";
        let mut out = String::new();
        let mut chars = pattern.chars().peekable();
        while let Some(char) = chars.next() {
            match (char, if char == '\\' { chars.next() } else { None }) {
                (_, Some(escaped)) if !self.extended && SWAPPED.contains(escaped) => {
                    out.push(escaped)
                }
                (_, Some(escaped)) => out.extend(['\\', escaped]),
                ('$', _) if chars.peek().is_some_and(|next| !matches!(next, ')' | '|' | '\\')) => {
                    out.push_str("\\$")
                }
                (char, _) if !self.extended && SWAPPED.contains(char) => out.extend(['\\', char]),
                (char, _) => out.push(char),
            }
        }
        let source =
            CLASSES.iter().fold(out, |source, (name, members)| source.replace(name, members));
        let regex =
            Regex::new(&format!("{}{source}", if any_case { "(?i)" } else { "" }), self.budget)
                .ok()?;
        (!source.is_empty()).then_some(Pattern { regex, source })
    }
}
