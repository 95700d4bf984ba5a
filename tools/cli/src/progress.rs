//! One line on a terminal, which is wiped when the work ends.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Progress {
    what: &'static str,
    done: AtomicUsize,
    total: usize,
}

impl Progress {
    pub fn start(what: &'static str, total: usize) -> Self {
        show(&format!("{what}: 0 of {total}"));
        Self { what, done: AtomicUsize::new(0), total }
    }

    pub fn advance(&self) {
        show(&format!(
            "{}: {} of {}",
            self.what,
            self.done.fetch_add(1, Ordering::Relaxed) + 1,
            self.total
        ));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        show("");
    }
}

fn show(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K{text}");
    }
}
