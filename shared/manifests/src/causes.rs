//! Findings as people read them: each cause once, with the pools that it touches.

use std::collections::HashMap;

use crate::Located;

/// Pools that are named before the rest are only counted.
const POOLS_NAMED: usize = 8;

/// Findings of several policies or pools that one edit would settle.
pub struct Cause<'a> {
    /// The first of them.
    pub finding: &'a Located,
    /// The first sentence of its message, without the place.
    pub headline: String,
    /// The other sentences.
    pub detail: String,
    pools: Vec<String>,
}

/// `findings` with those of one cause joined.
pub fn group<'a>(findings: impl IntoIterator<Item = &'a Located>) -> Vec<Cause<'a>> {
    let (mut causes, mut positions): (Vec<Cause<'_>>, _) = (Vec::new(), HashMap::new());
    for finding in findings {
        let message = without_place(finding);
        let workload = finding.workload.as_ref().map(ToString::to_string).unwrap_or_default();
        let what = if finding.value.is_empty() {
            message.split_once(&workload).map_or(&*message, |(_, rest)| rest)
        } else {
            &finding.value
        };
        let place = (
            &finding.context,
            &finding.file,
            finding.line,
            finding.file.is_none().then_some(&finding.object),
            &finding.path,
        );
        // Each rule that would have read a placeholder says so in its own words.
        let said =
            (!finding.is_placeholder()).then(|| (finding.rule, &finding.fix, what.to_owned()));
        let key = (finding.level, finding.in_baseline, place, said);
        let position = *positions.entry(key).or_insert(causes.len());
        if position == causes.len() {
            let (headline, detail) = first_sentence(&message);
            causes.push(Cause {
                finding,
                headline: headline.to_owned(),
                detail: detail.to_owned(),
                pools: Vec::new(),
            });
        }
        let pool = finding
            .pool
            .as_ref()
            .map_or_else(|| workload.clone(), |name| format!("{name} of {workload}"));
        causes.get_mut(position).into_iter().for_each(|cause| cause.pools.push(pool.clone()));
    }
    for cause in &mut causes {
        cause.pools.sort_unstable();
        cause.pools.dedup();
    }
    causes
}

/// The place is shown beside the message.
fn without_place(finding: &Located) -> String {
    let (message, place) = (&finding.message, finding.field());
    let bracketed = message
        .split_once(&format!(" ({place}"))
        .and_then(|(before, rest)| Some((before, rest.split_once(')')?)));
    match (bracketed, message.strip_prefix(&place)) {
        (Some((before, ("", after))), _) => [before, after].concat(),
        (Some((before, (via, after))), _) if !via.starts_with(", line ") => {
            format!("{before} ({}){after}", via.trim_start_matches(", "))
        }
        (Some((before, (_, after))), _) => [before, after].concat(),
        (None, Some(rest)) if !finding.path.is_empty() && rest.starts_with(' ') => {
            format!("This field{rest}")
        }
        _ => message.clone(),
    }
}

fn first_sentence(message: &str) -> (&str, &str) {
    let mut ends = message
        .match_indices(". ")
        .filter_map(|(at, _)| Some((message.get(..at)?, message.get(at + 2..)?)));
    ends.next().unwrap_or((message.trim_end_matches('.'), ""))
}

impl Cause<'_> {
    /// The pools that it touches, unless the headline has said it all.
    pub fn pools(&self) -> Option<String> {
        let own = self.finding.object.to_string();
        let is_said =
            |pool: &String| pool.is_empty() || *pool == own || self.headline.contains(pool);
        let more = self.pools.len().saturating_sub(POOLS_NAMED);
        let more = (more > 0).then(|| format!("and {more} more"));
        let names = self.pools.iter().take(POOLS_NAMED).cloned().chain(more);
        (self.pools.len() > 1 || !self.pools.iter().all(is_said))
            .then(|| names.collect::<Vec<_>>().join(", "))
    }

    /// The headline and the detail.
    pub fn message(&self) -> String {
        format!("{}. {}", self.headline, self.detail).trim_end().to_owned()
    }
}
