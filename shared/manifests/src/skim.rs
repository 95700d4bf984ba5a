//! Reads a large part of a file without building what cannot be an object.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer as _, Error, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;
use upgrade_guard_rules::Path;

use crate::extract::{self, Item};

/// A smaller part is simply parsed.
pub(crate) const LARGE: usize = 1 << 20;

/// Each level of lists within lists is one more pass over the text.
const MOST_LEVELS: usize = 4;

/// Whether a text has a word that every object, Talos config and placeholder has one of.
pub(crate) fn may_hold_objects(text: &str) -> bool {
    let is_key = |word: &&str| {
        text.split(word)
            .skip(1)
            .any(|after| after.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
    };
    text.contains("${") || ["apiVersion", "kind", "machine", "cluster"].iter().any(is_key)
}

/// Hands over each item of a JSON text with the position of its document, one at a time.
/// `None` for any other text, of which some items may have been handed over.
pub(crate) fn json(text: &str, found: &mut dyn FnMut(usize, Item)) -> Option<()> {
    for (position, document) in Deserializer::from_str(text).into_iter::<&RawValue>().enumerate() {
        value(document.ok()?, &Path::default(), &mut |item| found(position, item))?;
    }
    Some(())
}

/// The keys that tell what a map is.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head<'a> {
    #[serde(borrow)]
    api_version: Option<&'a RawValue>,
    kind: Option<&'a RawValue>,
    metadata: Option<&'a RawValue>,
    items: Option<&'a RawValue>,
    machine: Option<&'a RawValue>,
    cluster: Option<&'a RawValue>,
}

fn value(raw: &RawValue, at: &Path, found: &mut dyn FnMut(Item)) -> Option<()> {
    let text = raw.get();
    if text.starts_with('[') && at.steps().len() < MOST_LEVELS {
        return entries(raw, &mut |index, entry| value(entry, &at.clone().index(index), found));
    }
    if text.starts_with('{') {
        let Head { api_version, kind, metadata, items, machine, cluster } =
            serde_json::from_str(text).ok()?;
        let list = serde_json::json!({"apiVersion": api_version, "kind": kind});
        let is_list = list.get("kind")?.as_str().is_some_and(|kind| kind.ends_with("List"));
        if let Some(items) = items.filter(|items| is_list && items.get().starts_with('[')) {
            return entries(items, &mut |index, entry| {
                let entry = extract::as_entry_of(
                    list.as_object()?,
                    serde_json::from_str(entry.get()).ok()?,
                );
                extract::collect(entry, at.clone().key("items").index(index), found);
                Some(())
            });
        }
        let marks = [api_version, kind, metadata].iter().flatten().count();
        if marks < 2 && !is_list && machine.or(cluster).is_none() {
            return Some(());
        }
    }
    if text.starts_with(['{', '[']) {
        extract::collect(serde_json::from_str(text).ok()?, at.clone(), found);
    }
    Some(())
}

type Visit<'a> = &'a mut dyn FnMut(usize, &RawValue) -> Option<()>;

fn entries(list: &RawValue, visit: Visit<'_>) -> Option<()> {
    Deserializer::from_str(list.get()).deserialize_seq(Entries(visit)).ok()
}

struct Entries<'a>(Visit<'a>);

impl<'de> Visitor<'de> for Entries<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let mut index = 0;
        while let Some(entry) = list.next_element()? {
            self.0(index, entry).ok_or_else(|| A::Error::custom("an entry cannot be read"))?;
            index += 1;
        }
        Ok(())
    }
}
