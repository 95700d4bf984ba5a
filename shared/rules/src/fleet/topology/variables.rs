//! The values of a topology's variables for one of its members, and where each was written.

use std::cell::OnceCell;

use serde_json::{Map, Value, json};
use upgrade_guard_syntax::{Work, gotemplate};

use super::Workers;
use crate::finding::{Context, Field};
use crate::fleet::TOPOLOGY_OWNED;
use crate::object::{CLUSTER_LABEL, Object, Path, Step, dig, entries, text, value_at};

/// The control plane or one pool of a topology.
pub(super) struct Member {
    pub name: String,
    /// The class of workers.
    pub class: String,
    /// `None` for the control plane.
    pub workers: Option<Workers>,
    /// Its entry in the Cluster.
    pub path: Path,
}

/// Where a variable's value was written.
#[derive(Clone)]
pub(super) struct Origin {
    pub name: String,
    pub object: Object,
    pub path: Path,
}

/// What patches can read.
pub(super) struct Variables {
    /// By name, with the builtins under `builtin`.
    values: Value,
    with_floats: OnceCell<gotemplate::Data>,
    origins: Vec<Origin>,
}

impl Variables {
    /// An override wins over the Cluster's value, and that over the class's default. The builtins are
    /// added only with a `version`.
    pub fn resolve(
        cx: &Context<'_>,
        cluster: &Object,
        class: &Object,
        member: &Member,
        version: Option<&str>,
    ) -> Self {
        let own = cx.read(cluster).at("spec.topology.variables").items();
        let overrides = cx.read(cluster).follow(&member.path).at("variables.overrides").items();
        let definitions = cx.read(class).at("spec.variables").items();
        let definitions: Vec<Field<'_>> = definitions.collect();
        let defaults = definitions.iter().map(|definition| {
            (definition.key("name"), definition.at("schema.openAPIV3Schema.default"))
        });

        let (mut values, mut origins) = (Map::new(), Vec::new());
        for (name, value) in defaults
            .chain(own.chain(overrides).map(|entry| (entry.key("name"), entry.key("value"))))
        {
            let name = name.str().filter(|_| value.is_set());
            let Some((name, copy)) = name.and_then(|name| Some((name, value.copy()?))) else {
                continue;
            };
            values.insert(name.to_owned(), copy);
            origins.push(Origin {
                name: name.to_owned(),
                object: value.object().clone(),
                path: value.path(),
            });
        }
        for definition in &definitions {
            if let Some(value) = definition.key("name").str().and_then(|name| values.get_mut(name))
            {
                fill_defaults(value, &definition.at("schema.openAPIV3Schema"));
            }
        }
        if let Some(version) = version {
            let builtins = builtins(cluster, class, member, version);
            cx.pay(Work::Render(&builtins));
            values.insert("builtin".to_owned(), builtins);
        }
        Self { values: Value::Object(values), with_floats: OnceCell::new(), origins }
    }

    /// The data of a Go template.
    pub fn for_templates(&self) -> &gotemplate::Data {
        self.with_floats.get_or_init(|| gotemplate::Data::new(&self.values))
    }

    /// The value of `name`, `name.field` or `name[0].field`, and where it was written.
    pub fn get(&self, address: &str) -> Option<(&Value, Option<Origin>)> {
        let step = |part: &str| {
            part.strip_suffix(']')
                .and_then(|index| index.parse().ok())
                .map_or_else(|| Step::Key(part.to_owned()), Step::Index)
        };
        let steps: Vec<Step> = address.split(['.', '[']).map(step).collect();
        let value = value_at(&self.values, &steps)?;
        let (first, rest) = steps.split_first()?;
        let origin = self
            .origins
            .iter()
            .rfind(|origin| matches!(first, Step::Key(name) if *name == origin.name));
        Some((
            value,
            origin.map(|origin| Origin { path: origin.path.join(rest), ..origin.clone() }),
        ))
    }

    /// The variables that a Go template reads, as `.name` or `.name.field`.
    pub fn read_by<'a>(&'a self, template: &'a str) -> impl Iterator<Item = (&'a Value, Origin)> {
        let actions = template.split("{{").skip(1).filter_map(|rest| rest.split("}}").next());
        let words = actions.flat_map(|action| {
            action.split(|char: char| !char.is_alphanumeric() && !"._$".contains(char))
        });
        let addresses =
            words.filter_map(|word| word.trim_start_matches('$').strip_prefix('.')).take(64);
        addresses.filter_map(|address| {
            self.get(address).and_then(|(value, origin)| Some((value, origin?)))
        })
    }
}

/// Defaults inside a value that is set, as the API server applies a structural schema.
fn fill_defaults(value: &mut Value, schema: &Field<'_>) {
    let has = |key: &str| schema.value().get(key).is_some_and(Value::is_object);
    match value {
        Value::Object(map) if has("properties") => {
            for (key, property) in schema.key("properties").entries() {
                if !map.contains_key(key) && property.value().get("default").is_some() {
                    map.extend(
                        property.key("default").copy().map(|default| (key.to_owned(), default)),
                    );
                }
                map.get_mut(key).into_iter().for_each(|inner| fill_defaults(inner, &property));
            }
        }
        Value::Object(map) if has("additionalProperties") => {
            let schema = schema.key("additionalProperties");
            map.values_mut().for_each(|entry| fill_defaults(entry, &schema));
        }
        Value::Array(items) if has("items") => {
            let schema = schema.key("items");
            items.iter_mut().for_each(|item| fill_defaults(item, &schema));
        }
        _ => {}
    }
}

/// Stands for the UID of a Cluster that is not stored yet.
const UNSET_UID: &str = "00000000-0000-0000-0000-000000000000";

/// That of the generated object: the class's under the topology's, with Cluster API's own labels.
fn metadata(cluster: &Object, class: &Object, member: &Member, entry: &Value) -> Value {
    let offer = member.workers.map_or(Some(class.get("spec.controlPlane")), |workers| {
        entries(dig(class.get("spec.workers"), workers.list))
            .find(|offer| text(offer, "class") == member.class)
    });
    let offered = offer
        .into_iter()
        .flat_map(|offer| [dig(offer, "template.metadata"), dig(offer, "metadata")]);
    let [mut labels, annotations] = ["labels", "annotations"].map(|key| {
        let maps = offered
            .clone()
            .chain([dig(entry, "metadata")])
            .filter_map(|metadata| metadata.get(key)?.as_object());
        maps.flat_map(Map::clone).collect::<Map<_, _>>()
    });
    labels.extend([
        (CLUSTER_LABEL.to_owned(), cluster.name().into()),
        (TOPOLOGY_OWNED.to_owned(), "".into()),
    ]);
    labels.extend(
        member.workers.map(|workers| (workers.label.to_owned(), member.name.as_str().into())),
    );
    let maps = [("labels", labels), ("annotations", annotations)]
        .into_iter()
        .filter(|(_, map)| !map.is_empty());
    Value::Object(maps.map(|(key, map)| (key.to_owned(), map.into())).collect())
}

/// Generated names end in a random suffix, which no rule reads, so these have none.
fn builtins(cluster: &Object, class: &Object, member: &Member, version: &str) -> Value {
    let entry = value_at(cluster.value(), member.path.steps()).unwrap_or(&Value::Null);
    let name = member.workers.map_or_else(
        || cluster.name().to_owned(),
        |_| format!("{}-{}", cluster.name(), member.name),
    );
    let network = |path: &str| cluster.get("spec.clusterNetwork").pointer(path);
    let (key, reference) =
        (member.workers.map_or("controlPlane", |workers| workers.builtin), json!({ "name": name }));
    json!({
        "cluster": {
            "name": cluster.name(),
            "namespace": cluster.namespace(),
            "uid": Some(cluster.text("metadata.uid")).filter(|uid| !uid.is_empty()).unwrap_or(UNSET_UID),
            "metadata": { "labels": cluster.get("metadata.labels"), "annotations": cluster.get("metadata.annotations") },
            "topology": {
                "version": version,
                "class": class.name(),
                "classNamespace": class.namespace(),
                "classRef": { "name": class.name(), "namespace": class.namespace() },
            },
            "network": { "serviceDomain": network("/serviceDomain"), "services": network("/services/cidrBlocks"), "pods": network("/pods/cidrBlocks") },
        },
        key: {
            "version": version,
            "name": name,
            "class": member.class,
            "topologyName": member.name,
            "replicas": entry.get("replicas"),
            "metadata": metadata(cluster, class, member, entry),
            "machineTemplate": { "infrastructureRef": reference },
            "infrastructureRef": reference,
            "bootstrap": { "configRef": reference },
        },
    })
}
