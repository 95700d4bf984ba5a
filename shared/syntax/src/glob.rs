//! Patterns with `*` for any text and `?` for one character.

use wildmatch::WildMatch;

/// Whether the whole of `text` matches.
pub fn matches(pattern: &str, text: &str) -> bool {
    WildMatch::new(pattern).matches(text)
}
