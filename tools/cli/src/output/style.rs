//! Colour, for terminals only.

use std::io::IsTerminal;

use clap::ColorChoice;
use upgrade_guard_rules::Level;

#[derive(Clone, Copy)]
pub struct Style {
    colour: bool,
}

impl Style {
    pub fn for_stdout(choice: ColorChoice) -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let automatic = choice == ColorChoice::Auto && !refused && std::io::stdout().is_terminal();
        Self { colour: automatic || choice == ColorChoice::Always }
    }

    pub fn plain() -> Self {
        Self { colour: false }
    }

    pub fn has_colour(self) -> bool {
        self.colour
    }

    pub fn level(self, level: Level, text: &str) -> String {
        let code = match level {
            Level::Error => "1;31",
            Level::Warning => "1;33",
            Level::Unverified => "1;35",
            Level::Note => "1;36",
        };
        self.paint(code, text)
    }

    pub fn good(self, text: &str) -> String {
        self.paint("1;32", text)
    }

    pub fn bold(self, text: &str) -> String {
        self.paint("1", text)
    }

    pub fn dim(self, text: &str) -> String {
        self.paint("2", text)
    }

    fn paint(self, code: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}
