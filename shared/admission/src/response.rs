//! The reply: a denial's message, the warnings, and the summary that an audit report keeps.

use kubewarden_policy_sdk::response::ValidationResponse;
use upgrade_guard_rules::{Effect, Finding, Level, Object, Policy, common, fleet, kinds};

use crate::verdict::{self, Ruling, Verdict};

/// Findings in one message. The rest are counted.
const MOST_LISTED: usize = 20;
/// Characters of one finding. Names come from the request, and can be of any length.
const LONGEST: usize = 1500;
/// The API server passes on 4,096 characters of warnings for all webhooks of a request together,
/// in the order in which they answer. So that one policy's warnings do not crowd out another's
/// errors, each keeps to a share: so many warnings in so many characters.
const ERRORS_SHARE: (usize, usize) = (6, 2000);
const OTHERS_SHARE: (usize, usize) = (3, 1200);
/// No API server stands between a `List` and its reader.
const LIST_SHARE: (usize, usize) = (MOST_LISTED, MOST_LISTED * LONGEST);

pub(crate) struct Response(ValidationResponse);

impl Response {
    fn new(accepted: bool, message: Option<String>, warnings: Vec<String>) -> Self {
        Self(ValidationResponse {
            accepted,
            message,
            code: None,
            mutated_object: None,
            audit_annotations: None,
            warnings: Some(warnings).filter(|warnings| !warnings.is_empty()),
        })
    }

    pub fn silent() -> Self {
        Self::new(true, None, Vec::new())
    }

    /// For a request that cannot be read. `cause` is a clause.
    pub fn unreadable(cause: &str, deny: bool) -> Self {
        let text = one_line(
            &format!(
                "unverified: The request could not be read: {cause}. [{}]",
                common::UNREADABLE.id
            ),
            LONGEST,
        );
        Self::new(!deny, Some(text.clone()), vec![text])
    }

    pub fn not_judged(policy: &Policy, object: &Object) -> Self {
        let text = format!(
            "{object} ({}) was not judged: {} has no rule for that kind.",
            object.api_version(),
            policy.name
        );
        Self::new(true, Some(one_line(&text, LONGEST)), Vec::new())
    }

    pub fn for_object(subject: &Object, rulings: &[Ruling]) -> Self {
        let denied = rulings.iter().filter(|ruling| ruling.denies());
        let advice =
            denied.map(|ruling| &ruling.finding).find_map(|found| what_goes_first(subject, found));
        Self::of(rulings, advice, [ERRORS_SHARE, OTHERS_SHARE])
    }

    /// Also carries every finding as JSON, for programs that read kwctl's output.
    pub fn for_list(rulings: &[Ruling]) -> Self {
        let mut response = Self::of(rulings, None, [LIST_SHARE; 2]);
        let findings: Vec<&Finding> = rulings.iter().map(|ruling| &ruling.finding).collect();
        let findings = serde_json::to_string(&findings).unwrap_or_default();
        response.0.audit_annotations = Some([("findings".to_owned(), findings)].into());
        response
    }

    fn of(
        rulings: &[Ruling],
        advice: Option<String>,
        [for_errors, for_others]: [(usize, usize); 2],
    ) -> Self {
        let denied: Vec<&Ruling> = rulings.iter().filter(|ruling| ruling.denies()).collect();
        let levels = [Level::Error, Level::Warning, Level::Unverified, Level::Note];
        let others = levels.iter().flat_map(|level| {
            rulings.iter().filter(move |ruling| !ruling.denies() && ruling.finding.level == *level)
        });
        let all: Vec<&Ruling> = denied.iter().copied().chain(others).collect();

        let listed = if denied.is_empty() { &all } else { &denied };
        let mut lines: Vec<String> = listed
            .iter()
            .take(MOST_LISTED)
            .map(|ruling| {
                if ruling.denies() { describe(ruling, LONGEST) } else { labelled(ruling, LONGEST) }
            })
            .collect();
        lines.extend(left_out(listed.len(), MOST_LISTED));
        lines.extend(advice.map(|advice| one_line(&advice, LONGEST)));
        // Monitor mode drops the message, so errors are warnings too.
        let worth_a_warning =
            |other: &&Ruling| !other.denies() && other.finding.level > Level::Note;
        let others: Vec<&Ruling> = all.iter().copied().filter(worth_a_warning).collect();
        let warnings = [warnings(&denied, for_errors), warnings(&others, for_others)].concat();
        Self::new(denied.is_empty(), (!lines.is_empty()).then(|| lines.join("\n")), warnings)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        serde_json::to_vec(&self.0).unwrap_or_default()
    }
}

/// The other write that would let this one through, as a sentence.
fn what_goes_first(subject: &Object, denial: &Finding) -> Option<String> {
    let source = &denial.place.object;
    let user = denial.workload.as_ref().filter(|user| !user.same_name(subject));
    // A machine template cannot be edited: it is replaced, in the same request as the bump.
    if !source.same_name(subject) && fleet::providers::machine(source).is_none() {
        Some(format!("Apply the fix to {source} first, then repeat this request."))
    } else if let Some(user) = user.filter(|_| verdict::is_shared(subject)) {
        Some(format!("If the same change edits {user} or its other templates, apply that first."))
    } else {
        let is_made_from_templates = fleet::version_path(subject).is_some()
            && (subject.is(&kinds::CLUSTER) || !source.same_name(subject));
        is_made_from_templates.then(|| {
            "If the same change edits its templates or its class, apply that first.".to_owned()
        })
    }
}

/// The message and the fix, shortened if need be, and always the rule.
fn describe(ruling: &Ruling, room: usize) -> String {
    let finding = &ruling.finding;
    let rule = format!(" [{}]", finding.rule);
    let whole = finding.to_string();
    let text = whole.strip_suffix(&rule).unwrap_or(&whole);
    let why = if ruling.denies() && finding.refused_if_new() && finding.effect != Effect::Deny {
        " The setting denyNew refuses it at any version."
    } else {
        ""
    };
    one_line(&format!("{text}{why}"), room.saturating_sub(rule.len())) + &rule
}

/// kubectl puts "Warning:" in front, so that level needs no label.
fn labelled(ruling: &Ruling, room: usize) -> String {
    let label = match (ruling.verdict, ruling.finding.level) {
        (Verdict::Deny(_), _) => "error: ".to_owned(),
        (Verdict::Allow(excuse), Level::Error) => {
            format!("not refused in this request, as {}: ", excuse.clause())
        }
        (_, Level::Warning) => String::new(),
        (_, level) => format!("{level}: "),
    };
    let text = describe(ruling, room.saturating_sub(label.len()));
    label + &text
}

/// The first of each rule comes first, so that a rule with many findings hides no other.
fn warnings(rulings: &[&Ruling], (most, characters): (usize, usize)) -> Vec<String> {
    let mut rules = Vec::new();
    let (first, repeats): (Vec<&Ruling>, Vec<&Ruling>) = rulings.iter().partition(|ruling| {
        let is_first = !rules.contains(&ruling.finding.rule);
        rules.extend(is_first.then_some(ruling.finding.rule));
        is_first
    });
    let room = LONGEST.min(characters / rulings.len().clamp(1, most));
    let shown = first.into_iter().chain(repeats).take(most);
    shown.map(|ruling| labelled(ruling, room)).chain(left_out(rulings.len(), most)).collect()
}

fn left_out(count: usize, shown: usize) -> Option<String> {
    (count > shown)
        .then(|| format!("{} more left out; `upgrade-guard check` lists them all.", count - shown))
}

/// The API server drops a warning with a control character, and a terminal would obey one.
fn one_line(text: &str, room: usize) -> String {
    let mut line: String =
        text.chars().take(room).map(|char| if char.is_control() { ' ' } else { char }).collect();
    if text.chars().nth(room).is_some() {
        line.pop();
        line.push('…');
    }
    line
}
