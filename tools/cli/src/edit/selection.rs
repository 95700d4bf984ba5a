//! `--cluster` and `--only`.

use upgrade_guard_rules::fleet::providers::Role;
use upgrade_guard_rules::review::Member;

/// `wanted` is `NAME` or `NAMESPACE/NAME`, and may end in `@` and the start of the cluster's source.
pub fn is_in_cluster(member: &Member, wanted: &str) -> bool {
    let (name, source) = wanted.split_once('@').unwrap_or((wanted, ""));
    let holder = member.cluster.as_ref().unwrap_or(&member.workload);
    let (namespace, name) =
        name.split_once('/').map_or((None, name), |(namespace, name)| (Some(namespace), name));
    member.cluster_name == name
        && namespace.is_none_or(|namespace| holder.is_in(namespace))
        && holder.origin().map_or("", |(own, _)| own).starts_with(source)
}

pub fn is_part(member: &Member, wanted: &str) -> bool {
    match wanted {
        "control-plane" => member.role == Role::ControlPlane,
        "workers" => member.role == Role::Workers,
        name => {
            member.role == Role::Workers
                && member.pool.as_deref().unwrap_or(member.workload.name()) == name
        }
    }
}

/// Refuses a name that is that of no cluster.
pub fn check_cluster<'a>(
    members: impl Iterator<Item = &'a Member> + Clone,
    wanted: Option<&str>,
) -> Result<(), String> {
    let Some(wanted) =
        wanted.filter(|wanted| !members.clone().any(|member| is_in_cluster(member, wanted)))
    else {
        return Ok(());
    };
    let names: std::collections::BTreeSet<&str> =
        members.map(|member| member.cluster_name.as_str()).collect();
    let known = if names.is_empty() {
        "none".to_owned()
    } else {
        names.into_iter().take(20).collect::<Vec<_>>().join(", ")
    };
    Err(format!("--cluster: there is no cluster {wanted}; the input has {known}"))
}
