//! Objects from the text of the engine's answers.

use std::collections::BTreeMap;

use memchr::memmem::Finder;
use serde_json::Value;
use upgrade_guard_rules::{Kind, LookupError, Object, Query};

use crate::cursor::Cursor;
use crate::prune;

/// Of thousands of items, only those that hold the wanted strings are built.
pub(super) fn select(
    list: &str,
    query: &Query<'_>,
    kind: &Kind<'_>,
    api_version: &str,
) -> Result<Vec<Object>, LookupError> {
    let mut items = Vec::new();
    Cursor(list)
        .members(&mut |key, at| match key {
            "items" => at.items().map(|found| items = found),
            _ => at.skip(),
        })
        .ok_or(LookupError::Failed)?;
    for wanted in
        [query.mentions, query.namespace].into_iter().flatten().filter(|text| !text.is_empty())
    {
        let quoted = Value::from(wanted).to_string();
        let finder = Finder::new(&quoted);
        items.retain(|item| finder.find(item.as_bytes()).is_some());
    }
    let mut objects = BTreeMap::new();
    for item in items {
        let object = object(item, kind, api_version)?;
        if query.namespace.is_none_or(|namespace| object.is_in(namespace)) {
            objects.insert([object.namespace(), object.name()].join("/"), object);
        }
    }
    Ok(objects.into_values().collect())
}

/// Items of built-in kinds come without `apiVersion` and `kind`.
pub(super) fn object(raw: &str, kind: &Kind<'_>, api_version: &str) -> Result<Object, LookupError> {
    let mut value = prune::build(raw, kind.kind).map_err(|_| LookupError::Failed)?;
    let map = value.as_object_mut().ok_or(LookupError::Failed)?;
    map.insert("apiVersion".to_owned(), api_version.into());
    map.insert("kind".to_owned(), kind.kind.into());
    Ok(Object::new(value))
}
