//! `sed`, on a pipe or on files.

use upgrade_guard_syntax::sed::Sed;

use super::{Command, Shell};
use crate::node::Text;

/// The options whose value is a script.
const SCRIPTS: [&str; 5] = ["-e", "--expression", "-ie", "-re", "-Ee"];

impl Shell<'_> {
    pub(super) fn sed(&mut self, command: &Command) -> Text {
        let mut operands = command.operands(&SCRIPTS);
        let pairs = command.words.iter().zip(command.arguments());
        let mut scripts: Vec<&str> = pairs
            .filter(|(option, _)| SCRIPTS.contains(&option.as_str()))
            .map(|(_, script)| script.as_str())
            .collect();
        if scripts.is_empty() && !operands.is_empty() {
            scripts.push(operands.remove(0));
        }
        let extended = command.has_letter('E')
            || command.has_letter('r')
            || command.has(&["--regexp-extended"]);
        let is_plain = !['n', 'f', 'z'].into_iter().any(|letter| command.has_letter(letter))
            && !command.has(&["--quiet", "--file"]);
        let cx = self.cx;
        let sed =
            is_plain.then(|| Sed::parse(&scripts.join("\n"), extended, &cx.allowance)).flatten();
        let edit = |mut text: Text| {
            let edited = sed.as_ref().and_then(|sed| text.edited(cx, sed, &command.place));
            edited.unwrap_or_else(|| {
                text.append(&Text::unknown(
                    command.place.clone(),
                    "it is edited by a sed script that these rules cannot follow",
                ));
                text
            })
        };
        if !command.has_letter('i')
            && !command.arguments().iter().any(|word| word.starts_with("--in-place"))
        {
            return edit(self.concatenate(command, &operands));
        }
        for operand in self.each(operands) {
            for path in self.glob(operand.to_owned()) {
                self.sources.has_unknown_file |= !self.surely_exists(&path);
                self.edit(&self.resolve(&path), &edit);
            }
        }
        Text::default()
    }
}
