//! What a module answered.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Call;

/// A module's reply to `validate`, and the look-ups that it made on the way.
///
/// An unknown key is refused, and so is a `mutated_object`: no policy here mutates.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Reply {
    pub accepted: bool,
    /// Empty when the module set none.
    #[serde(default, deserialize_with = "null_as_empty")]
    pub message: String,
    pub code: Option<u16>,
    #[serde(default, deserialize_with = "null_as_empty")]
    pub warnings: Vec<String>,
    #[serde(default, deserialize_with = "null_as_empty")]
    pub audit_annotations: BTreeMap<String, String>,
    /// Only null can be read into it.
    #[serde(default, rename = "mutated_object", skip_serializing)]
    pub never_mutated: (),
    #[serde(skip)]
    pub calls: Vec<Call>,
}

fn null_as_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

impl Reply {
    /// Whether this is a denial whose message names the rule and the field path.
    pub fn denies(&self, rule: &str, path: &str) -> bool {
        !self.accepted && self.message.contains(&format!("[{rule}]")) && self.message.contains(path)
    }

    pub fn warns(&self, rule: &str) -> bool {
        self.warnings.iter().any(|warning| warning.contains(&format!("[{rule}]")))
    }

    /// The findings that a reply to a `List` carries, if it has a readable array of them.
    pub fn findings(&self) -> Option<Vec<Value>> {
        serde_json::from_str(self.audit_annotations.get("findings")?).ok()
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", if self.accepted { "accepted" } else { "denied" }, self.message)?;
        for warning in &self.warnings {
            writeln!(f, "  warning: {warning}")?;
        }
        for call in &self.calls {
            let outcome = call.response.as_ref().map_or_else(String::as_str, |_| "ok");
            writeln!(f, "  call: {} {} {} -> {outcome}", call.operation, call.kind(), call.name())?;
        }
        Ok(())
    }
}
