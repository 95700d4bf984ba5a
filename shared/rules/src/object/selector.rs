//! Label selectors, in each of the three forms that Kubernetes has.

use serde_json::Value;

use super::value::{dig, entries, text};

/// Requirements on labels, all of which have to hold. With none, it matches everything.
#[derive(Clone, Debug, Default)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone, Debug)]
struct Requirement {
    key: String,
    /// `None` asks only whether the key is there.
    values: Option<Vec<Value>>,
    negated: bool,
}

impl Selector {
    /// A plain map, as in a Service or a `nodeSelector`.
    pub fn of_map(labels: &Value) -> Self {
        let pairs = labels.as_object().into_iter().flatten();
        let equals = |(key, value): (&String, &Value)| Requirement {
            key: key.clone(),
            values: Some(vec![value.clone()]),
            negated: false,
        };
        Self(pairs.map(equals).collect())
    }

    /// A LabelSelector, with `matchLabels` and `matchExpressions`.
    pub fn of_fields(selector: &Value) -> Self {
        let Self(mut all) = Self::of_map(dig(selector, "matchLabels"));
        all.extend(entries(dig(selector, "matchExpressions")).map(|expression| {
            let operator = text(expression, "operator");
            let values = entries(dig(expression, "values")).cloned().collect();
            Requirement {
                key: text(expression, "key").to_owned(),
                values: matches!(operator, "In" | "NotIn").then_some(values),
                negated: !matches!(operator, "In" | "Exists"),
            }
        }));
        Self(all)
    }

    /// The form of `kubectl --selector`, such as `tier=web,env notin (dev)`. `None` if it is invalid.
    pub fn parse(selector: &str) -> Option<Self> {
        let mut in_set = false;
        let ends_term = |char: char| {
            in_set = (in_set || char == '(') && char != ')';
            char == ',' && !in_set
        };
        let terms = selector.split(ends_term).filter(|_| !selector.trim().is_empty());
        terms.map(|term| Requirement::parse(term.trim())).collect::<Option<_>>().map(Self)
    }

    /// The keys that it asks about.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|requirement| requirement.key.as_str())
    }

    /// Whether a map of labels meets it.
    pub fn matches(&self, labels: &Value) -> bool {
        self.0.iter().all(|Requirement { key, values, negated }| {
            let is_listed = |label| values.as_ref().is_none_or(|values| values.contains(label));
            labels.get(key).is_some_and(is_listed) != *negated
        })
    }
}

impl Requirement {
    fn parse(term: &str) -> Option<Self> {
        let comparison = ["!=", "==", "="].into_iter().find_map(|operator| {
            let (key, value) = term.split_once(operator)?;
            Some((key.trim(), Some(vec![value.trim()]), operator == "!="))
        });
        let (key, values, negated) = match (comparison, term.split_once('(')) {
            (Some(comparison), _) => comparison,
            (None, Some((head, set))) => {
                let (key, operator) = head.trim_end().split_once(' ')?;
                let negated = ["in", "notin"].iter().position(|it| *it == operator.trim())? == 1;
                (key, Some(set.strip_suffix(')')?.split(',').map(str::trim).collect()), negated)
            }
            (None, None) => (term.strip_prefix('!').unwrap_or(term), None, term.starts_with('!')),
        };
        let is_word =
            |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let mut words = key.splitn(2, '/').chain(values.iter().flatten().copied());
        (!key.is_empty() && words.all(is_word)).then_some(())?;
        let values = values.map(|values| values.into_iter().map(Value::from).collect());
        Some(Self { key: key.to_owned(), values, negated })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn the_text_and_the_fields_of_a_selector_agree() {
        let labels = json!({"env": "prod", "example.com/tier": "web"});
        for (written, key, operator, expected) in [
            ("env in (prod, test)", "env", "In", true),
            ("env notin (prod, test)", "env", "NotIn", false),
            ("zone notin (prod, test)", "zone", "NotIn", true),
            ("example.com/tier", "example.com/tier", "Exists", true),
            ("!env", "env", "DoesNotExist", false),
        ] {
            let expression = json!({"key": key, "operator": operator, "values": ["prod", "test"]});
            let fields = Selector::of_fields(&json!({"matchExpressions": [expression]}));
            assert_eq!(fields.matches(&labels), expected, "{operator}");
            assert_eq!(Selector::parse(written).unwrap().matches(&labels), expected, "{written}");
        }
        assert!(!Selector::parse("env==prod,env!=prod").unwrap().matches(&labels));
        assert!(
            ["a b", "a in b", "a on (b)", "a=b,"].iter().all(|it| Selector::parse(it).is_none())
        );
    }
}
