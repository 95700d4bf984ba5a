//! The bounds on one run of a Go template or a sed script, whose work does not follow from its size.

/// The error is a clause for a message. It never quotes the input, which may hold a secret.
pub(crate) type Attempt<T> = Result<T, &'static str>;

/// The deepest nesting of blocks, parentheses, groups or values.
pub(crate) const MAX_DEPTH: usize = 64;
pub(crate) const TOO_DEEP: &str = "the template or its data nests too deeply";

/// The longest template, string or output.
const MAX_SIZE: usize = 2 << 20;
/// What one step or one value costs, besides its text.
pub(crate) const STEP: usize = 32;

pub(crate) fn check_size(size: usize) -> Attempt<()> {
    if size > MAX_SIZE {
        return Err("the template makes more than 2 MiB of text");
    }
    Ok(())
}

/// The work that is left, in bytes copied. Every value is paid for when it is made, so one budget
/// bounds both time and memory.
pub(crate) struct Budget(pub usize);

impl Budget {
    /// The most that one template or one `sed` command may take.
    pub const WHOLE: usize = 32 << 20;

    pub fn spend(&mut self, bytes: usize) -> Attempt<()> {
        let left = self.0.checked_sub(bytes.saturating_add(STEP));
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or("the template takes too many steps")
    }
}
