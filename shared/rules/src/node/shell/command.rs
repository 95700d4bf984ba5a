//! A simple command, and the options and operands in its words.

use crate::node::Text;
use crate::node::files::file_name;
use crate::object::Place;

/// A simple command.
#[derive(Clone, Debug)]
pub struct Command {
    /// The program and its arguments, without quotes, `sudo` or keywords.
    pub words: Vec<String>,
    /// Where it was written.
    pub place: Place,
    /// It runs after the kubelet has started.
    pub late: bool,
}

impl Command {
    /// Why the output of a program is not known.
    pub(super) const MADE: &'static str = "a program makes it on the node";

    /// The program's name, without its directory.
    pub fn program(&self) -> &str {
        self.words.first().map_or("", |word| file_name(word))
    }

    /// The words after the program.
    pub fn arguments(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }

    pub(super) fn has(&self, options: &[&str]) -> bool {
        self.arguments().iter().any(|word| options.contains(&word.as_str()))
    }

    /// Whether an option of one letter is given, alone or in a cluster such as `-rf`.
    pub(super) fn has_letter(&self, letter: char) -> bool {
        let clusters = self
            .arguments()
            .iter()
            .filter_map(|word| word.strip_prefix('-')?.split(['.', '-']).next());
        clusters.into_iter().any(|cluster| cluster.contains(letter))
    }

    /// The value of an option: in the next word, or after `=`.
    pub(super) fn option(&self, names: &[&str]) -> Option<&str> {
        let mut words = self.arguments().iter();
        while let Some(word) = words.next() {
            let (name, value) = word
                .split_once('=')
                .map_or((word.as_str(), None), |(name, value)| (name, Some(value)));
            if names.contains(&name) {
                return value.or_else(|| words.next().map(String::as_str));
            }
        }
        None
    }

    /// The value of an option of one letter, which may end a cluster, as in `-sSLo file`.
    pub(super) fn short_option(&self, letter: char) -> Option<&str> {
        let mut words = self.arguments().iter();
        let attached = words.find_map(|word| {
            let (before, after) = word.strip_prefix('-')?.split_once(letter)?;
            before.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some(after)
        })?;
        Some(if attached.is_empty() { words.next().map_or("", String::as_str) } else { attached })
    }

    /// The command inside `retry cp …`, `timeout 60 curl …` or `aws s3 cp …`.
    pub(super) fn wrapped(&self, programs: &[&str]) -> Option<Self> {
        let at = self.words.iter().take(4).position(|word| programs.contains(&word.as_str()))?;
        let words = self.words.get(at..).filter(|_| at > 0)?.to_vec();
        Some(Self { words, place: self.place.clone(), late: self.late })
    }

    /// Whether it rewrites the files that it names, in a language that is not followed.
    pub(super) fn edits_in_place(&self) -> bool {
        match self.program() {
            "yq" | "perl" => {
                self.has(&["--inplace", "--in-place"]) || self.short_option('i').is_some()
            }
            "awk" | "gawk" => self.has(&["inplace"]),
            program => ["ed", "patch"].contains(&program),
        }
    }

    /// The words that are neither options nor the values of those in `valued`.
    pub(super) fn operands(&self, valued: &[&str]) -> Vec<&str> {
        let before = self.words.iter().map(String::as_str);
        let pairs = before.zip(self.arguments().iter().map(String::as_str));
        pairs
            .filter(|(before, word)| {
                !valued.contains(before) && (*word == "-" || !word.starts_with('-'))
            })
            .map(|(_, word)| word)
            .collect()
    }

    pub(super) fn prints(&self, string: String, verbatim: bool) -> Text {
        Text::new(string, self.place.clone(), verbatim)
    }

    pub(super) fn prints_unknown(&self) -> Text {
        let cause = if ["curl", "wget"].contains(&self.program()) {
            "it is downloaded on the node"
        } else {
            Self::MADE
        };
        Text::unknown(self.place.clone(), cause)
    }
}
