//! Splits a name into runs of letters and runs of digits.

/// Longer than any real name or URL path; bounds the work on a name that is neither.
const MAX_WORDS: usize = 256;

pub(super) struct Word {
    pub text: String,
    /// The character before it; `None` where it is glued to the word before, as the `8` of `rhel8`.
    pub separator: Option<char>,
    /// Whether it stands in a folder of a path, and so may describe something else.
    pub in_folder: bool,
}

impl Word {
    pub fn number(&self) -> Option<u16> {
        self.text.parse().ok()
    }
}

pub(super) fn split(name: &str) -> Vec<Word> {
    let name = without_placeholders(without_host(name));
    let segments: Vec<&str> = name.split('/').collect();
    let file = segments.iter().rposition(|s| names_something(s));
    let mut words: Vec<Word> = Vec::new();
    for (index, segment) in segments.iter().enumerate() {
        let mut previous = '/';
        for c in segment.chars() {
            let glued = previous.is_ascii_alphanumeric();
            let same_run = glued && previous.is_ascii_digit() == c.is_ascii_digit();
            match words.last_mut() {
                _ if !c.is_ascii_alphanumeric() => {}
                Some(word) if same_run => word.text.push(c),
                _ => words.push(Word {
                    text: c.into(),
                    separator: (!glued).then_some(previous),
                    in_folder: Some(index) < file,
                }),
            }
            if words.len() > MAX_WORDS {
                return Vec::new();
            }
            previous = c;
        }
    }
    words
}

/// What follows `spelling`, if `words` begin with it, however it is divided.
pub(super) fn strip<'a>(mut words: &'a [Word], mut spelling: &str) -> Option<&'a [Word]> {
    while !spelling.is_empty() {
        let (word, rest) = words.split_first()?;
        spelling = spelling.strip_prefix(word.text.as_str())?;
        words = rest;
    }
    Some(words)
}

/// False for the tail of an Azure image id (`…/versions/1.2.3`) and of `Photon OS/Linux`.
fn names_something(segment: &str) -> bool {
    segment.contains(|c: char| c.is_ascii_alphabetic())
        && !matches!(segment, "versions" | "latest" | "linux")
}

/// A URL's path: the server's name and a signature in the query say nothing about the image.
fn without_host(name: &str) -> &str {
    let Some((_, rest)) = name.split_once("://") else {
        return name;
    };
    let path = rest.split_once('/').map_or("", |(_, path)| path);
    path.split(['?', '#']).next().unwrap_or(path)
}

/// Puts a meaningless word in place of each `${VARIABLE}` and `{{ action }}`.
fn without_placeholders(mut name: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = name.split_once('{') {
        plain.push_str(before);
        plain.push_str(" placeholder ");
        name = rest.split_once('}').map_or("", |(_, after)| after);
    }
    plain + name
}
