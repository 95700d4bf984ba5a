//! HorizontalPodAutoscalers and the metrics that they read.

use serde_json::Value;

use crate::object::{Object, entries, text};

/// Where autoscaling/v1 keeps the metrics that it has no field for.
const V1_METRICS: &str = "autoscaling.alpha.kubernetes.io/metrics";

/// Whether it reads `metrics.k8s.io`. An autoscaler that names no metric scales on CPU.
pub(super) fn uses_resource_metrics(autoscaler: &Object) -> bool {
    let types = metric_types(autoscaler);
    types.is_empty()
        || !autoscaler.get("spec.targetCPUUtilizationPercentage").is_null()
        || types.iter().any(|kind| kind == "Resource" || kind == "ContainerResource")
}

pub(super) fn metric_types(autoscaler: &Object) -> Vec<String> {
    let annotated: Value = autoscaler
        .annotation(V1_METRICS)
        .and_then(|json| serde_json::from_str(json).ok())
        .unwrap_or_default();
    let metrics = entries(autoscaler.get("spec.metrics")).chain(entries(&annotated));
    metrics.map(|metric| text(metric, "type").to_owned()).collect()
}
