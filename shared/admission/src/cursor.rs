//! Finds values in JSON text without building them. The engine has written the text, so it is
//! not checked as a parser would, which takes several times as long.

/// The JSON that is still to be read. `None` from a method means that it cannot tell.
pub(crate) struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    /// Goes through a map. `visit` has to read each value.
    pub fn members(
        &mut self,
        visit: &mut dyn FnMut(&'a str, &mut Self) -> Option<()>,
    ) -> Option<()> {
        self.sign('{')?;
        if self.sign('}').is_some() {
            return Some(());
        }
        loop {
            let key = self.plain_string()?;
            self.sign(':')?;
            visit(key, self)?;
            if self.sign(',').is_none() {
                return self.sign('}');
            }
        }
    }

    /// The text of each entry of a list. Null has none.
    pub fn items(&mut self) -> Option<Vec<&'a str>> {
        let mut items = Vec::new();
        if self.expect("null").is_none() {
            self.sign('[')?;
            while self.sign(']').is_none() {
                if !items.is_empty() {
                    self.sign(',')?;
                }
                items.push(self.value()?);
            }
        }
        Some(items)
    }

    fn sign(&mut self, sign: char) -> Option<()> {
        self.0.strip_prefix(sign).map(|rest| self.0 = rest.trim_ascii_start())
    }

    /// A string with no escape in it.
    pub fn plain_string(&mut self) -> Option<&'a str> {
        let rest = self.0.strip_prefix('"')?;
        let end = rest.bytes().position(|byte| byte == b'"' || byte == b'\\')?;
        let (text, rest) = rest.split_at_checked(end)?;
        self.0 = rest;
        self.sign('"').map(|()| text)
    }

    /// The text of any value. Of a map or a list, only the strings and the brackets are checked.
    pub fn value(&mut self) -> Option<&'a str> {
        let bytes = self.0.as_bytes();
        let length = match bytes.first()? {
            b'{' | b'[' => end_of_collection(bytes)?,
            b'"' => end_of_string(bytes, 1)?,
            _ => bytes
                .iter()
                .position(|byte| !byte.is_ascii_alphanumeric() && !b"+-.".contains(byte))
                .filter(|end| *end > 0)?,
        };
        let (text, rest) = self.0.split_at_checked(length)?;
        self.0 = rest.trim_ascii_start();
        Some(text)
    }

    pub fn skip(&mut self) -> Option<()> {
        self.value().map(drop)
    }

    /// Passes over exactly this text.
    pub fn expect(&mut self, text: &str) -> Option<()> {
        let (start, rest) = self.0.split_at_checked(text.len())?;
        // In wasm, `==` on text compares byte by byte.
        let ((ours, our_tail), (theirs, their_tail)) =
            (start.as_bytes().as_chunks(), text.as_bytes().as_chunks());
        let same = |(one, other): (&[u8; 8], &[u8; 8])| {
            u64::from_ne_bytes(*one) == u64::from_ne_bytes(*other)
        };
        (ours.iter().zip(theirs).all(same) && our_tail == their_tail)
            .then(|| self.0 = rest.trim_ascii_start())
    }
}

/// Just after the closing quote of the string whose content starts at `at`.
fn end_of_string(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes.get(at) == Some(&b'"') {
            return Some(at + 1);
        }
        at += 2;
    }
}

fn end_of_collection(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        let byte = bytes.get(at)?;
        at += 1;
        match byte {
            b'"' => at = end_of_string(bytes, at)?,
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return Some(at),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
}

#[test]
fn the_entries_of_a_list_are_found_as_written() {
    assert_eq!(Cursor(r#"[ {"a": "],"} , 1,[] ]"#).items().unwrap(), [r#"{"a": "],"}"#, "1", "[]"]);
    for empty in ["[]", "null"] {
        assert_eq!(Cursor(empty).items(), Some(Vec::new()));
    }
    for broken in ["", "{}", "[1", "[1,]", "[1 2]", "[{]"] {
        assert_eq!(Cursor(broken).items(), None, "{broken}");
    }
}
