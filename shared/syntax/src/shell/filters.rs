//! The programs that only turn text into other text, as far as scripts use them to take a version apart.

use super::{awk, is_known};
use crate::{Allowance, Work};

/// The names that [`apply`] may know.
pub const PROGRAMS: [&str; 7] = ["awk", "gawk", "cut", "tr", "head", "tail", "grep"];

/// What a program prints for the text on its standard input. `None` for arguments that are not
/// understood, files among them, and for input with a placeholder.
pub fn apply(
    program: &str,
    arguments: &[String],
    input: &str,
    allowance: &Allowance,
) -> Option<String> {
    let size = arguments.iter().map(String::len).sum::<usize>() + 32;
    (is_known(input) && allowance.pay(Work::Bytes(size.saturating_mul(input.len() + 16))))
        .then_some(())?;
    let valued = match program {
        "awk" | "gawk" => "F",
        "cut" => "dfc",
        "head" | "tail" => "n",
        _ => "",
    };
    let (options, operands) = options(arguments, valued)?;
    let each_line = |edit: &dyn Fn(&str) -> Option<String>| {
        input.lines().map(|line| Some(edit(line)? + "\n")).collect()
    };
    let count = || {
        options.first().map_or(Some(10), |(_, value)| {
            value.parse::<usize>().ok().filter(|_| !value.starts_with('+'))
        })
    };
    let lines = || input.split_inclusive('\n');
    match (program, options.as_slice(), operands.as_slice()) {
        ("awk" | "gawk", [], [script]) => each_line(&|line| awk::print(script, None, line)),
        ("awk" | "gawk", [('F', separator)], [script]) => {
            each_line(&|line| awk::print(script, Some(separator), line))
        }
        ("cut", [('d', separator), ('f', list)], []) => each_line(&|line| {
            let fields: Vec<&str> = line.split(separator).collect();
            Some(if fields.len() == 1 {
                line.to_owned()
            } else {
                select(list, fields)?.join(separator)
            })
        }),
        ("cut", [('c', list)], []) => {
            each_line(&|line| Some(select(list, line.chars().collect())?.into_iter().collect()))
        }
        ("tr", [('d', _)], [set]) => Some(input.replace(members(set)?.as_slice(), "")),
        ("tr", [], [from, to]) => {
            let (from, to) = (members(from)?, members(to)?);
            let mapped = |char| {
                from.iter()
                    .rposition(|it| *it == char)
                    .and_then(|at| to.get(at).or(to.last()).copied())
                    .unwrap_or(char)
            };
            Some(input.chars().map(mapped).collect())
        }
        ("head", [] | [('n', _)], []) => Some(lines().take(count()?).collect()),
        ("tail", [] | [('n', _)], []) => {
            Some(lines().skip(lines().count().saturating_sub(count()?)).collect())
        }
        ("grep", [] | [('v', _)], [word])
            if word
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b" :-_/=".contains(&byte)) =>
        {
            Some(
                input
                    .lines()
                    .filter(|line| line.contains(word) == options.is_empty())
                    .flat_map(|line| [line, "\n"])
                    .collect(),
            )
        }
        _ => None,
    }
}

type Options<'a> = Vec<(char, &'a str)>;

/// The options, sorted by letter, and the operands. `-3` is short for `-n 3`.
fn options<'a>(arguments: &'a [String], valued: &str) -> Option<(Options<'a>, Vec<&'a str>)> {
    let (mut options, mut operands) = (Vec::new(), Vec::new());
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let Some(option) = word.strip_prefix('-').filter(|option| !option.is_empty()) else {
            operands.push(word);
            continue;
        };
        let mut letters = option.chars();
        options.push(match (letters.next()?, letters.as_str()) {
            ('0'..='9', _) => ('n', option),
            (letter, "") if valued.contains(letter) => (letter, words.next()?),
            (letter, value) if value.is_empty() || valued.contains(letter) => (letter, value),
            _ => return None,
        });
    }
    options.sort_unstable();
    Some((options, operands))
}

/// The items at the positions of a list such as `1,3-`.
fn select<T>(list: &str, items: Vec<T>) -> Option<Vec<T>> {
    let bound =
        |text: &str, open: usize| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = |part: &str| {
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        Some(bound(from, 1)?..=bound(to, usize::MAX)?)
    };
    let ranges: Vec<_> = list.split(',').map(range).collect::<Option<_>>()?;
    let wanted = (1..)
        .zip(items)
        .filter(|(position, _)| ranges.iter().any(|range| range.contains(position)));
    Some(wanted.map(|(_, item)| item).collect())
}

/// The characters of a set of `tr` that has no range and no class.
fn members(set: &str) -> Option<Vec<char>> {
    let set = super::printing::unescape(set);
    (set.len() == 1 || !set.contains(['[', '-', '\\'])).then(|| set.chars().collect())
}
