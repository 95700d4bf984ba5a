//! The allowance of work, and the price of each kind of work.
//!
//! A module has no clock, and the engine turns a missed deadline into a denial. So time is bounded
//! by counting work, in units of about one byte decoded. `make bench` checks the prices.

use std::cell::Cell;
use std::rc::Rc;

use serde_json::Value;

use crate::budget::Budget;
use crate::limits;

/// Something that a reader is about to do.
#[derive(Clone, Copy)]
pub enum Work<'a> {
    /// Decoding or copying so many bytes.
    Bytes(usize),
    /// Searching so many bytes for a word.
    Search(usize),
    /// Looking once at each of so many entries of a list.
    Scan(usize),
    /// One step from a value to one of its fields.
    Step,
    /// Working out where a value was written.
    Locate,
    /// Following a value back through so many patches.
    Retrace(usize),
    /// Copying a JSON value.
    Copy(&'a Value),
    /// Setting out to patch a copy of a JSON value.
    Render(&'a Value),
    /// One more patch after so many. An insertion may move all that earlier ones put in.
    Patch(usize),
    /// Looking something up, even if the answer is remembered.
    Lookup,
    /// Making so many small records, such as the words of a command or the items of an answer.
    Records(usize),
    /// Making, sorting and printing a report of so many bytes.
    Report(usize),
    /// Resolving a file path of so many bytes, and comparing it with others.
    FilePath(usize),
    /// Splitting so many bytes into words or tokens.
    Split(usize),
    /// Expanding so many bytes of shell.
    Expand(usize),
    /// Cutting a script into commands.
    Shell(&'a str),
    /// Parsing YAML, apart from what its aliases copy.
    Yaml(&'a str),
}

impl Work<'_> {
    fn price(self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Search(bytes) => 192 + bytes / 8,
            Self::Scan(entries) => entries.saturating_mul(16),
            Self::Step => 48,
            Self::Locate => 576,
            Self::Retrace(patches) => patches.saturating_mul(96),
            Self::Copy(value) => copy_price(value),
            Self::Render(value) => 2048 + copy_price(value),
            Self::Patch(earlier) => 256 + earlier * 4,
            Self::Lookup => 1024,
            Self::Records(count) => count.saturating_mul(128),
            Self::Report(bytes) => (10 << 10) + bytes * 12,
            Self::FilePath(bytes) => 128 + bytes * 18,
            Self::Split(bytes) => bytes.saturating_mul(32),
            Self::Expand(bytes) => bytes.saturating_mul(36),
            Self::Shell(script) => by_byte(script, 512, |byte| match byte {
                b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>' | b'`' => 230,
                b' ' => 48,
                _ => 8,
            }),
            // Each value follows one of the signs, so their number bounds the values to build.
            Self::Yaml(text) => by_byte(text, 1024, |byte| match byte {
                b':' | b',' | b'-' | b'[' | b'{' | b'?' => 643,
                b'\n' => 19,
                b' ' => 15,
                _ => 3,
            }),
        }
    }
}

fn by_byte(text: &str, start: usize, price: impl Fn(u8) -> usize) -> usize {
    text.bytes().map(price).fold(start, usize::saturating_add)
}

fn copy_price(value: &Value) -> usize {
    64 + match value {
        Value::String(text) => text.len() / 4,
        Value::Array(items) => items.iter().map(copy_price).sum(),
        Value::Object(map) => {
            map.iter().map(|(key, item)| 96 + key.len() / 4 + copy_price(item)).sum()
        }
        _ => 0,
    }
}

/// The work that has been done, out of [`limits::WORK`].
#[derive(Default)]
pub struct Allowance {
    own: Cell<usize>,
    /// What all allowances of one request have used of [`limits::REQUEST_WORK`].
    total: Option<Rc<Cell<usize>>>,
}

impl Allowance {
    /// An unused allowance that draws on the same total as others.
    pub fn within(total: Option<Rc<Cell<usize>>>) -> Self {
        Self { own: Cell::new(0), total }
    }

    /// Pays for work before it is done. False once the allowance is used up.
    pub fn pay(&self, work: Work<'_>) -> bool {
        if !self.is_spent() {
            let price = work.price();
            self.repay(price);
            self.add_to_total(price);
        }
        !self.is_spent()
    }

    /// Pays for the time that a result at hand still takes. It counts for the request alone.
    pub fn pay_again(&self, work: Work<'_>) -> bool {
        self.add_to_total(work.price());
        !self.is_spent()
    }

    fn add_to_total(&self, price: usize) {
        if let Some(total) = &self.total {
            total.set(total.get().saturating_add(price));
        }
    }

    /// Pays for a result that is at hand already, and so takes no time.
    pub fn repay(&self, price: usize) {
        self.own.set(self.own.get().saturating_add(price));
    }

    /// What has been paid so far.
    pub fn paid(&self) -> usize {
        self.own.get()
    }

    /// Whether it is used up.
    pub fn is_spent(&self) -> bool {
        self.own.get() > limits::WORK
            || self.total.as_ref().is_some_and(|total| total.get() > limits::REQUEST_WORK)
    }

    /// Lends a part to a reader that counts its own steps.
    pub(crate) fn lend<T>(&self, read: impl FnOnce(&mut Budget) -> T) -> T {
        // One more than is left, so that using it all passes the limit.
        let lent = Budget::WHOLE.min((limits::WORK + 1).saturating_sub(self.paid()));
        let mut budget = Budget(lent);
        let result = read(&mut budget);
        self.pay(Work::Bytes(lent - budget.0));
        result
    }
}
