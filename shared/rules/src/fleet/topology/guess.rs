//! When a Cluster's class is missing, guesses from the content of its variables what they set.

use serde_json::{Value, json};

use crate::facts::image;
use crate::finding::{Context, Field};
use crate::fleet::{Pool, Slot};
use crate::node::dialect::MANIFESTS;
use crate::object::kinds::GUESS;
use crate::object::{Object, Path, Place, Trace};

/// One pool for each value that reads as a static Pod, a proxy mode or an image.
pub(super) fn pools(cx: &Context<'_>, blank: &Pool) -> Vec<Pool> {
    let topology = cx.read(&blank.workload).at("spec.topology");
    let workers =
        super::WORKERS.iter().flat_map(|workers| topology.key("workers").key(workers.list).items());
    let overrides = workers
        .chain([topology.key("controlPlane")])
        .flat_map(|member| member.at("variables.overrides").items());
    let mut pools = Vec::new();
    for variable in topology.key("variables").items().chain(overrides) {
        let name = variable.key("name").str().unwrap_or_default();
        strings(&variable.key("value"), &name.to_ascii_lowercase(), &mut |field, words| {
            let Some(Value::Object(mut fields)) =
                field.value().as_str().and_then(|text| reading(text, name, words))
            else {
                return;
            };
            fields.insert("apiVersion".to_owned(), GUESS.api_version("v1").into());
            fields.insert("kind".to_owned(), GUESS.kind.into());
            let is_image = fields.contains_key("image");
            let object = Object::derived(
                Value::Object(fields),
                InVariable {
                    cluster: blank.workload.clone(),
                    path: field.path(),
                    name: name.to_owned(),
                },
            );
            let mut pool = Pool {
                guess: Some(
                    "the class is not at hand, so what it does with the variable is not known",
                ),
                ..blank.clone()
            };
            *(if is_image { &mut pool.machine } else { &mut pool.bootstrap }) =
                Slot::Object(object);
            pools.push(pool);
        });
    }
    pools
}

/// Visits each string in a value, with the lower-case keys that lead to it.
fn strings(field: &Field<'_>, words: &str, visit: &mut dyn FnMut(&Field<'_>, &str)) {
    match field.value() {
        Value::String(_) => visit(field, words),
        Value::Array(_) => field.items().for_each(|item| strings(&item, words, visit)),
        Value::Object(_) => field.entries().for_each(|(key, value)| {
            strings(&value, &format!("{words}.{}", key.to_ascii_lowercase()), visit)
        }),
        _ => {}
    }
}

fn reading(text: &str, name: &str, words: &str) -> Option<Value> {
    let declares = |kind: &str| {
        text.lines().any(|line| {
            line.strip_prefix("kind:")
                .is_some_and(|rest| rest.trim().trim_matches(['"', '\'']) == kind)
        })
    };
    let names_image = ["image", "template", "ami", "os"].iter().any(|word| words.contains(word))
        && !text.contains([':', '\n'])
        || text.contains("://") && words.contains("image");
    if declares("Pod") {
        Some(json!({ "files": [{ "path": format!("{MANIFESTS}/{name}"), "content": text }] }))
    } else if declares("KubeProxyConfiguration") {
        Some(json!({ "files": [{ "path": format!("/{name}"), "content": text }] }))
    } else if words.contains("proxy") && text == "ipvs" {
        Some(json!({ "proxyMode": text }))
    } else {
        (names_image && image::identify(text)?.cgroup == image::Cgroup::V1)
            .then(|| json!({ "image": text }))
    }
}

struct InVariable {
    cluster: Object,
    path: Path,
    name: String,
}

impl Trace for InVariable {
    fn place(&self, _: &Path) -> Place {
        Place {
            via: Some(format!("variable {}", self.name)),
            ..Place::new(&self.cluster, self.path.clone())
        }
    }

    fn text(&self, path: &Path) -> (Place, bool) {
        (Place { line: Some(1), ..self.place(path) }, true)
    }
}
