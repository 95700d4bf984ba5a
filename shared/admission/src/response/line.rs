//! The words for one finding.

use upgrade_guard_rules::settings::{ALLOW_WAIVERS, MODE};
use upgrade_guard_rules::{Effect, Level, waiver};
use upgrade_guard_verdict::{Guard, Ruling, Verdict};

/// One finding, as a reply shows it.
pub(super) struct Line<'a> {
    pub ruling: &'a Ruling,
    /// False for a denial by a policy that only monitors.
    pub denies: bool,
    /// It goes into the warnings.
    pub is_warning: bool,
    /// It ends with the annotation that would waive it.
    shows_waiver: bool,
}

impl<'a> Line<'a> {
    pub fn of_readiness(ruling: &'a Ruling) -> Self {
        let is_warning = ruling.denies() || ruling.finding.level > Level::Note;
        Self { ruling, denies: ruling.denies(), is_warning, shows_waiver: false }
    }

    /// Kubewarden's monitor mode drops the message. So a denial is a warning too, unless the
    /// settings say that the policy protects.
    pub fn of_change(guard: &Guard<'_>, ruling: &'a Ruling) -> Self {
        let member = guard.members.iter().find(|(policy, _)| policy.name == ruling.finding.policy);
        let Some((_, settings)) = member.filter(|_| ruling.denies()) else {
            return Self::of_readiness(ruling);
        };
        let mode = settings.text(&MODE);
        Self {
            ruling,
            denies: mode != Some("monitor"),
            is_warning: mode != Some("protect"),
            shows_waiver: settings.flag(&ALLOW_WAIVERS),
        }
    }

    /// The message and the fix, shortened if need be, and always the rule.
    pub fn text(&self, room: usize) -> String {
        let finding = &self.ruling.finding;
        let rule = format!(" [{}]", finding.rule);
        let whole = finding.to_string();
        let mut text = whole.strip_suffix(&rule).unwrap_or(&whole).to_owned();
        if self.ruling.denies() && finding.refused_if_new() && finding.effect != Effect::Deny {
            text += " The setting denyNew refuses it at any version.";
        }
        if self.shows_waiver {
            text = [text, waiver::advice(finding)].join(" ");
        }
        one_line(&text, room.saturating_sub(rule.len())) + &rule
    }

    /// kubectl puts "Warning:" in front, so that level needs no label.
    pub fn labelled(&self, room: usize) -> String {
        let label = match (self.ruling.verdict, self.ruling.finding.level) {
            (Verdict::Deny, _) => "error: ".to_owned(),
            (Verdict::Allow(reason), Level::Error) => {
                format!("not refused in this request, as {reason}: ")
            }
            (_, Level::Warning) => String::new(),
            (_, level) => format!("{level}: "),
        };
        let text = self.text(room.saturating_sub(label.len()));
        label + &text
    }
}

/// The API server drops a warning with a control character, and a terminal would obey one.
pub(super) fn one_line(text: &str, room: usize) -> String {
    if text.len() <= room && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let mut line: String =
        text.chars().take(room).map(|char| if char.is_control() { ' ' } else { char }).collect();
    if text.chars().nth(room).is_some() {
        line.pop();
        line.push('…');
    }
    line
}
