//! `test`, `[`, `[[` and the patterns of `case`. `None` is an answer that only the machine has.

use super::is_known;
use crate::{Allowance, Work, glob};

/// Answers an operator such as `-f` for a path.
pub type FileTest<'a> = &'a dyn Fn(&str, &str) -> Option<bool>;

/// `words` are those between the brackets. With `is_extended`, as in `[[`, `=` takes a pattern.
pub fn test(
    words: &[&str],
    is_extended: bool,
    file: FileTest<'_>,
    allowance: &Allowance,
) -> Option<bool> {
    let number = |text: &str| text.parse::<i64>().ok();
    match *words {
        ["!", ref rest @ ..] if rest.len() < 4 => {
            test(rest, is_extended, file, allowance).map(|holds| !holds)
        }
        _ if !words.iter().all(|word| is_known(word)) => None,
        [] => Some(false),
        [text] | ["-n", text] => Some(!text.is_empty()),
        ["-z", text] => Some(text.is_empty()),
        [operator, path] => file(operator, path),
        [left, operator @ ("=" | "==" | "!="), right] => {
            let is_equal =
                if is_extended { matches(right, left, allowance)? } else { left == right };
            Some(is_equal != (operator == "!="))
        }
        [left, operator, right] => {
            let order = number(left)?.cmp(&number(right)?);
            let answers = [
                ("-eq", order.is_eq()),
                ("-ne", order.is_ne()),
                ("-lt", order.is_lt()),
                ("-le", order.is_le()),
                ("-gt", order.is_gt()),
                ("-ge", order.is_ge()),
            ];
            answers.into_iter().find_map(|(name, holds)| (name == operator).then_some(holds))
        }
        _ => None,
    }
}

/// Whether a word matches a pattern.
pub fn matches(pattern: &str, word: &str, allowance: &Allowance) -> Option<bool> {
    let is_plain = is_known(pattern) && is_known(word) && !pattern.contains('[');
    let is_paid = allowance.pay(Work::Search(pattern.len().saturating_mul(8 * word.len())));
    (pattern == "*" || (is_plain && is_paid)).then(|| glob::matches(pattern, word))
}
