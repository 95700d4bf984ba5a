//! The one kind of awk program that takes a version apart: `{print $1 "." $2}`.

/// What the program prints for a line. `None` for any other program.
pub(super) fn print(script: &str, separator: Option<&str>, line: &str) -> Option<String> {
    let body = script.trim().strip_prefix('{')?.strip_suffix('}')?;
    let mut rest = body.trim().trim_end_matches(';').strip_prefix("print")?.trim();
    let separator = separator.map(|it| it.trim_start_matches(['[', '\\']).trim_end_matches(']'));
    let fields: Vec<&str> = match separator {
        None | Some(" ") => line.split_whitespace().collect(),
        Some(separator) if separator.len() == 1 => line.split(separator).collect(),
        Some(_) => return None,
    };
    let mut out = if rest.is_empty() { line.to_owned() } else { String::new() };
    while !rest.is_empty() {
        let (text, later) = if let Some(quoted) = rest.strip_prefix('"') {
            quoted.split_once('"').filter(|(text, _)| !text.contains('\\'))?
        } else if let Some(later) = rest.strip_prefix(',') {
            (" ", later)
        } else if let Some(later) = rest.strip_prefix("$NF") {
            (fields.last().copied().unwrap_or_default(), later)
        } else if let Some(later) = rest.strip_prefix("FS") {
            (separator.unwrap_or(" "), later)
        } else {
            let field = rest.strip_prefix('$')?;
            let later = field.trim_start_matches(|char: char| char.is_ascii_digit());
            let number: usize = field.strip_suffix(later)?.parse().ok()?;
            (
                number
                    .checked_sub(1)
                    .map_or(line, |at| fields.get(at).copied().unwrap_or_default()),
                later,
            )
        };
        out.push_str(text);
        rest = later.trim_start();
    }
    Some(out)
}
