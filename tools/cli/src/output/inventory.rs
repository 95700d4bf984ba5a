//! The clusters that a report covers, as rows of a table.

use upgrade_guard_manifests::{ClusterEntry, Report};

pub const HEADINGS: [&str; 5] = ["Cluster", "Pool", "Version", "Image", "Verdict"];

const NONE: &str = "No cluster was found in the input, so none was judged.";

/// What to say in place of the table.
pub fn nothing(report: &Report) -> Option<&'static str> {
    report.inventory.as_ref().is_some_and(Vec::is_empty).then_some(NONE)
}

pub fn clusters(report: &Report) -> &[ClusterEntry] {
    report.inventory.as_deref().unwrap_or_default()
}

/// The cluster's own row, then one for each pool.
pub fn rows(cluster: &ClusterEntry) -> Vec<[String; 5]> {
    let name = if cluster.source.is_empty() {
        cluster.name.clone()
    } else {
        format!("{}, from {}", cluster.name, cluster.source)
    };
    let pools = cluster.pools.iter().map(|pool| {
        let name = if pool.control_plane { "control plane".to_owned() } else { pool.name.clone() };
        let [version, image] =
            [&pool.version, &pool.image].map(|text| text.clone().unwrap_or_else(|| "-".to_owned()));
        [String::new(), name, version, image, pool.judged.to_string()]
    });
    [[name, String::new(), String::new(), String::new(), cluster.judged.to_string()]]
        .into_iter()
        .chain(pools)
        .collect()
}

/// For a log or a terminal.
pub fn lines(report: &Report) -> Vec<String> {
    let mut lines: Vec<String> = nothing(report).map(str::to_owned).into_iter().collect();
    for rows in clusters(report).iter().map(rows) {
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|it| it.chars().count())
                .max()
                .unwrap_or(0)
        };
        let (pools, versions, images) = (width(1), width(2), width(3));
        lines.extend(rows.iter().map(|[cluster, pool, version, image, judged]| {
            match cluster.as_str() {
                "" => format!("  {pool:pools$}  {version:versions$}  {image:images$}  {judged}"),
                _ => format!("{cluster}: {judged}"),
            }
        }));
    }
    lines
}
