//! Bytes to text, as editors and shells on any system save it.

/// The most that one file may hold, before and after its variables are filled in.
pub const MAX_FILE_BYTES: usize = upgrade_guard_rules::limits::FILE_BYTES;

/// Why bytes are not text.
#[derive(Debug, PartialEq, Eq)]
pub struct NotText {
    /// The 1-based line of the first bad byte, where there is one.
    pub line: Option<usize>,
    pub cause: &'static str,
}

pub(crate) const TOO_LARGE: &str = "the file is larger than the limit of 64 MiB";

/// Decodes UTF-8, UTF-16 or UTF-32 to text that has `\n` line ends and no byte-order mark.
pub fn decode(bytes: Vec<u8>) -> Result<String, NotText> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(NotText { line: None, cause: TOO_LARGE });
    }
    Ok(normalize(Encoding::of(&bytes).decode(bytes)?))
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Be,
    Utf16Le,
    Utf32Be,
    Utf32Le,
}

impl Encoding {
    /// Without a mark, the zero bytes of an ASCII first character tell the encoding, as in YAML's own rule.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => Self::Utf32Be,
            [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => Self::Utf32Le,
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Self::Utf16Be,
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Self::Utf16Le,
            _ => Self::Utf8,
        }
    }

    /// Marks and line ends stay as they are.
    pub fn decode(self, bytes: Vec<u8>) -> Result<String, NotText> {
        match self {
            Self::Utf8 => utf8(bytes),
            Self::Utf16Be => utf16(&bytes, u16::from_be_bytes),
            Self::Utf16Le => utf16(&bytes, u16::from_le_bytes),
            Self::Utf32Be => utf32(&bytes, u32::from_be_bytes),
            Self::Utf32Le => utf32(&bytes, u32::from_le_bytes),
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.as_bytes().to_vec(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf32Be => text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
            Self::Utf32Le => text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        }
    }
}

fn utf8(bytes: Vec<u8>) -> Result<String, NotText> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = error.as_bytes().iter().take(error.utf8_error().valid_up_to());
        NotText {
            line: Some(1 + valid.filter(|&&byte| byte == b'\n').count()),
            cause: "the text is not valid UTF-8; save the file as UTF-8",
        }
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let (units, rest) = bytes.as_chunks::<2>();
    let text: Result<String, _> =
        char::decode_utf16(units.iter().map(|&pair| unit(pair))).collect();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or(NotText { line: None, cause: "the file starts as UTF-16 but is not valid UTF-16" })
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, NotText> {
    let (units, rest) = bytes.as_chunks::<4>();
    let text: Option<String> = units.iter().map(|&quad| char::from_u32(unit(quad))).collect();
    text.filter(|_| rest.is_empty())
        .ok_or(NotText { line: None, cause: "the file starts as UTF-32 but is not valid UTF-32" })
}

/// Files joined with `cat` carry a mark at the start of each part, so every line's is dropped.
fn normalize(mut text: String) -> String {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains('\u{FEFF}') {
        text = text.trim_start_matches('\u{FEFF}').replace("\n\u{FEFF}", "\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_byte_is_reported_with_its_line() {
        let error = decode(b"a: 1\n# caf\xe9\n".to_vec()).unwrap_err();
        assert_eq!(error.line, Some(2));
        assert!(error.cause.contains("UTF-8"));
    }

    #[test]
    fn truncated_utf16_is_refused() {
        assert!(decode(b"\xff\xfea\0b".to_vec()).unwrap_err().cause.contains("UTF-16"));
    }

    #[test]
    fn the_size_limit_is_exact() {
        assert!(decode(vec![b'a'; MAX_FILE_BYTES]).is_ok());
        assert_eq!(decode(vec![b'a'; MAX_FILE_BYTES + 1]).unwrap_err().cause, TOO_LARGE);
    }
}
