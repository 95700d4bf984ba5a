//! What a ClusterResourceSet applies, and to which Clusters.

use crate::finding::{Context, Field};
use crate::node::Text;
use crate::object::kinds::{CONFIG_MAP, RESOURCE_SET, SECRET};
use crate::object::{Object, Path, Place, Query, Selector};

/// Whether a set applies to a Cluster.
pub(crate) fn selects(set: &Object, cluster: &Object) -> bool {
    Selector::of_fields(set.get("spec.clusterSelector")).matches(cluster.get("metadata.labels"))
}

/// The sets that apply to a Cluster. A list that fails is reported.
pub(crate) fn sets_for(cx: &Context<'_>, cluster: &Object) -> Vec<Object> {
    let query =
        Query { namespace: Some(cluster.namespace()), masks: &["spec"], ..Query::default() };
    let mut sets = cx.list(&RESOURCE_SET, &query).unwrap_or_else(|error| {
        if error.hides_objects() {
            cx.unresolved(
                Place::new(cluster, Path::default()),
                "Which ClusterResourceSet selects it",
                error,
            );
        }
        Vec::new()
    });
    sets.retain(|set| selects(set, cluster) && !set.is_deleted());
    sets
}

/// The manifests in one entry of a set's `resources`. What stands in the way is reported.
pub(crate) fn payload_of(cx: &Context<'_>, resource: &Field<'_>) -> Vec<Text> {
    let (Some(kind), Some(name)) = (resource.key("kind").str(), resource.key("name").name()) else {
        return Vec::new();
    };
    let kind = if kind == SECRET.kind { SECRET } else { CONFIG_MAP };
    match cx.get(&kind, resource.object().namespace(), name) {
        Ok(carrier) if carrier.get("data").is_string() => {
            cx.unreadable(cx.read(&carrier).key("data").place(), "it is an unfilled placeholder");
        }
        Ok(carrier) => {
            let texts = Text::of_carrier(cx, &carrier, None);
            texts.iter().for_each(|text| text.report_gap(cx, "a manifest in the cluster"));
            return texts;
        }
        Err(_) if kind == SECRET => cx.unreadable(resource.place(), "it is held in a Secret"),
        Err(error) => cx.unresolved(resource.place(), &format!("ConfigMap {name}"), error),
    }
    Vec::new()
}
