//! From a template back to the pools that use it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::cluster::{
    CLUSTER_MASKS, class_reference, cluster_of, control_plane_of, control_plane_version, version_of,
};
use super::pool::{Pool, Slot, layout};
use super::providers::{self, BootstrapSource, Role, WORKLOADS, WorkloadRow};
use super::running::{WORKLOAD_MASKS, machine_sets};
use crate::facts::Minor;
use crate::finding::{Context, Scope};
use crate::fleet::topology;
use crate::object::kinds::{CLUSTER, CLUSTER_CLASS, MACHINE_DEPLOYMENT};
use crate::object::{Kind, Object, Path, Place, Query, cluster_name, or_default};

/// How many workloads or classes of a namespace are looked up one by one.
const MOST_NEIGHBOURS: usize = 16;

/// The label that gives a generated MachineDeployment's name in its topology.
const DEPLOYMENT_NAME: &str = "topology.cluster.x-k8s.io/deployment-name";

const CLASS_MASKS: &[&str] = &["spec.controlPlane", "spec.workers"];

/// The rows whose objects can refer to a template.
pub(super) fn referring_rows() -> impl Iterator<Item = &'static WorkloadRow> {
    WORKLOADS.iter().filter(|row| !row.machine.is_empty())
}

/// In a set of manifests: the addresses of the templates that some workload uses.
#[derive(Default)]
pub(crate) struct UsedTemplates(pub RefCell<BTreeSet<usize>>);

/// What the verdict on a template does not depend on, so that it need not be looked up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spare {
    Nothing,
    /// The version that it would be checked at if nothing used it.
    Version,
    /// That, and the workloads that name it.
    Users,
}

/// Makes lists, and remembers whether one of them failed.
struct Search<'a> {
    cx: &'a Context<'a>,
    blind: bool,
    /// The answers would not matter, so no list is made.
    is_spared: bool,
}

impl<'a> Search<'a> {
    fn new(cx: &'a Context<'a>) -> Self {
        Self { cx, blind: false, is_spared: false }
    }

    fn sparing(&mut self, is_spared: bool) -> &mut Self {
        self.is_spared = is_spared;
        self
    }

    fn list(
        &mut self,
        kind: &Kind<'_>,
        namespace: Option<&str>,
        mentions: Option<&str>,
    ) -> Vec<Object> {
        if self.is_spared {
            return Vec::new();
        }
        let masks = match kind.kind {
            "Cluster" => CLUSTER_MASKS,
            "ClusterClass" => CLASS_MASKS,
            _ => WORKLOAD_MASKS,
        };
        self.cx
            .list(kind, &Query { namespace, mentions, masks, ..Query::default() })
            .unwrap_or_else(|error| {
                if error.hides_objects() {
                    self.blind = true;
                    self.cx.unresolved(
                        Place::new(self.cx.subject, Path::default()),
                        &format!("Which {} uses it", kind.kind),
                        error,
                    );
                }
                Vec::new()
            })
    }

    fn direct_users(&mut self, template: &Object) -> Vec<Pool> {
        let is_bootstrap = layout(template).is_some();
        let rows = referring_rows()
            .filter(|row| !is_bootstrap || matches!(row.bootstrap, BootstrapSource::Reference(_)));
        let mut pools = Vec::new();
        for row in rows {
            for listed in self.list(&row.kind, Some(template.namespace()), Some(template.name())) {
                if !uses(&self.cx.capture(|| Pool::of_workload(self.cx, &listed, row)).0, template)
                    || listed.is_deleted()
                {
                    continue;
                }
                // A control plane holds its own bootstrap config, which the list left out.
                let whole = (row.role == Role::ControlPlane)
                    .then(|| self.cx.get(&row.kind, listed.namespace(), listed.name()).ok());
                pools.push(Pool::of_workload(self.cx, &whole.flatten().unwrap_or(listed), row));
            }
        }
        pools
    }

    fn class_users(&mut self, class: &Object) -> Vec<Pool> {
        let cx = self.cx;
        let mut clusters = self.list(&CLUSTER, None, Some(class.name()));
        clusters.retain(|cluster| {
            !cluster.is_deleted()
                && class_reference(cx, cluster).is_some_and(|reference| reference.names(class))
        });
        clusters.iter().flat_map(|cluster| topology::pools(cx, cluster)).collect()
    }

    fn lowest_version(&mut self, namespace: &str) -> Option<Minor> {
        let cx = self.cx;
        cx.remember(or_default(namespace), || {
            let kinds = referring_rows().map(|row| &row.kind).chain([&CLUSTER]);
            let workloads = kinds.flat_map(|kind| self.list(kind, Some(namespace), None));
            let own = workloads.filter_map(|workload| version_of(&workload)).min();
            let guests = self.guests(namespace);
            own.into_iter().chain(guests.iter().filter_map(version_of)).min().or_else(|| {
                // A managed control plane is not among the kinds that are listed.
                let clusters = self.list(&CLUSTER, Some(namespace), None);
                let first = clusters.iter().take(MOST_NEIGHBOURS);
                first.filter_map(|cluster| control_plane_version(cx, cluster)).min()
            })
        })
    }

    /// The Clusters, wherever they are, whose class is in a namespace.
    fn guests(&mut self, namespace: &str) -> Vec<Object> {
        if self.list(&CLUSTER_CLASS, Some(namespace), None).is_empty() {
            return Vec::new();
        }
        let mut clusters = self.list(&CLUSTER, None, Some(namespace));
        clusters.retain(|cluster| {
            class_reference(self.cx, cluster).is_some_and(|class| class.namespace == namespace)
        });
        clusters
    }
}

fn uses(pool: &Pool, template: &Object) -> bool {
    [&pool.bootstrap, &pool.machine]
        .iter()
        .any(|slot| slot.reference().is_some_and(|reference| reference.names(template)))
}

/// The pools of the Clusters that use a class.
pub(super) fn of_class(cx: &Context<'_>, class: &Object) -> Vec<Pool> {
    Search::new(cx).class_users(class)
}

/// The pools of a control plane's cluster that state no version, and so are reviewed at its version.
pub(crate) fn followers(cx: &Context<'_>, control_plane: &Object) -> Vec<Object> {
    let Ok(cluster) = cluster_of(cx, control_plane) else { return Vec::new() };
    workers(cx, &cluster).into_iter().filter(|pool| version_of(pool).is_none()).collect()
}

/// The MachineDeployments and MachinePools of a Cluster.
pub(crate) fn workers(cx: &Context<'_>, cluster: &Object) -> Vec<Object> {
    let mut search = Search::new(cx);
    let kinds = referring_rows().filter(|row| row.role == Role::Workers).map(|row| row.kind);
    let pools =
        kinds.flat_map(|kind| search.list(&kind, Some(cluster.namespace()), Some(cluster.name())));
    pools.filter(|pool| cluster_name(pool) == Some(cluster.name()) && !pool.is_deleted()).collect()
}

/// The pools that use a template, or else one that stands for its future users.
pub(super) fn of_template(cx: &Context<'_>, template: &Object, spare: Spare) -> Vec<Pool> {
    // In a set of manifests the workloads have been checked already.
    if cx.memo.get::<UsedTemplates>().0.borrow().contains(&template.address()) {
        return Vec::new();
    }
    let mut search = Search::new(cx);
    let mut pools = if cx.is_offline() {
        Vec::new()
    } else {
        search.sparing(spare == Spare::Users).direct_users(template)
    };
    search.sparing(false);
    let is_bootstrap = layout(template).is_some();
    let mut may_be_dummy = false;
    for listed in search.list(&CLUSTER_CLASS, Some(template.namespace()), Some(template.name())) {
        let Ok(class) = cx.get(&CLUSTER_CLASS, listed.namespace(), listed.name()) else { continue };
        if !cx.is_offline() {
            pools
                .extend(search.class_users(&class).into_iter().filter(|pool| uses(pool, template)));
        }
        may_be_dummy |= !is_bootstrap && topology::may_replace_image(cx, &class, template);
    }
    if cx.scope == Scope::Affected && !cx.is_new(template) && spare != Spare::Users {
        let waiting = waiting_users(cx, template, &pools);
        pools.extend(waiting);
    }
    if !pools.is_empty() || may_be_dummy {
        return pools;
    }

    let lowest = search.sparing(spare >= Spare::Version).lowest_version(template.namespace());
    let mut pool = Pool::of_lone_template(cx, template, lowest);
    if lowest == Some(pool.span.judged) {
        pool.basis = "nothing uses the template yet, and this is the lowest version among the workloads of its namespace";
    } else if lowest.is_none() && cx.settings.target().is_none() {
        pool.basis = "the newest release known, as no workload gives the template a version";
    }
    pool.guess = search.blind.then_some(
        "the workloads that may use it could not be listed, so its version is not known",
    );

    vec![pool]
}

/// A class beside an unused template that has a patch for one of its fields. If the class comes to
/// use the template, no machine gets the field as it is written.
pub(super) fn class_that_patches(
    cx: &Context<'_>,
    template: &Object,
    field: &Path,
) -> Option<Object> {
    let listed = Search::new(cx).list(&CLUSTER_CLASS, Some(template.namespace()), None);
    let classes = listed.iter().take(MOST_NEIGHBOURS);
    classes
        .filter_map(|listed| cx.get(&CLUSTER_CLASS, listed.namespace(), listed.name()).ok())
        .find(|class| topology::may_change(cx, class, template, std::slice::from_ref(field)))
}

/// Whether the kind is a template for machines, be it one that the tables lack.
pub(super) fn is_machine_template(object: &Object) -> bool {
    providers::machine(object).is_some()
        || (object.group().ends_with("infrastructure.cluster.x-k8s.io")
            && object.kind().ends_with("MachineTemplate"))
}

impl Pool {
    /// Machines that are made from this template and nothing else.
    pub(super) fn of_lone_template(
        cx: &Context<'_>,
        template: &Object,
        version: Option<Minor>,
    ) -> Self {
        let (pool, slot) = (Self::new(cx, template, None, version), Slot::Object(template.clone()));
        if layout(template).is_some() {
            Self { bootstrap: slot, ..pool }
        } else {
            Self { machine: slot, ..pool }
        }
    }

    /// For a pool of a topology: the workload that the topology controller has made of it.
    pub(crate) fn generated(&self, cx: &Context<'_>) -> Option<Self> {
        let cluster = &self.workload;
        let workload = if self.role == Some(Role::ControlPlane) {
            control_plane_of(cx, cluster)?.find(cx)?.ok()?
        } else {
            let mut listed = Search::new(cx)
                .list(&MACHINE_DEPLOYMENT, Some(cluster.namespace()), Some(cluster.name()))
                .into_iter();
            listed.find(|workload| {
                cluster_name(workload) == Some(cluster.name())
                    && workload.label(DEPLOYMENT_NAME) == self.name.as_deref()
            })?
        };
        Some(Self::of_workload(cx, &workload, providers::workload(&workload)?))
    }

    /// For a template that nothing uses: the workloads of its namespace, which may come to use it.
    pub(crate) fn neighbours(&self, cx: &Context<'_>) -> Vec<Self> {
        let mut search = Search::new(cx);
        let listed = referring_rows().flat_map(|row| {
            search
                .list(&row.kind, Some(self.workload.namespace()), None)
                .into_iter()
                .map(move |workload| (row, workload))
        });
        let whole = |(row, listed): (&WorkloadRow, Object)| {
            let stored = (row.role == Role::ControlPlane)
                .then(|| cx.get(&row.kind, listed.namespace(), listed.name()).ok());
            Self::of_workload(cx, &stored.flatten().unwrap_or(listed), row)
        };
        listed.take(MOST_NEIGHBOURS).map(whole).collect()
    }
}

/// The pools that name a template which is not there yet, and so still make machines from this one.
/// `users` are those that name this one.
fn waiting_users(cx: &Context<'_>, template: &Object, users: &[Pool]) -> Vec<Pool> {
    let deployments = users.iter().map(|it| &it.workload).filter(|it| it.is(&MACHINE_DEPLOYMENT));
    let known: BTreeSet<&str> = deployments.clone().map(Object::name).collect();
    // Each Cluster whose pools have used a template owns it. If all their pools still do, none waits.
    let owning = template.owners().filter(|(kind, _)| *kind == CLUSTER.kind).map(|(_, name)| name);
    let clusters: BTreeSet<&str> = deployments.filter_map(cluster_name).chain(owning).collect();
    let has_other_pool = |cluster: &&str| {
        let listed =
            Search::new(cx).list(&MACHINE_DEPLOYMENT, Some(template.namespace()), Some(cluster));
        listed.iter().any(|it| cluster_name(it) == Some(cluster) && !known.contains(it.name()))
    };
    if !users.is_empty()
        && clusters.len() <= MOST_NEIGHBOURS
        && !clusters.iter().any(has_other_pool)
    {
        return Vec::new();
    }
    let owner = |set: Object| {
        Some(set.owners().find(|(kind, _)| *kind == MACHINE_DEPLOYMENT.kind)?.1.to_owned())
    };
    let mut owners: BTreeSet<String> =
        machine_sets(cx, template, template.name()).into_iter().filter_map(owner).collect();
    owners.retain(|owner| !known.contains(owner.as_str()));
    let running = |owner: &String| {
        let workload = cx.get(&MACHINE_DEPLOYMENT, template.namespace(), owner).ok()?;
        let pool = Pool::of_workload(cx, &workload, providers::workload(&workload)?);
        (pool.bootstrap.lacks_template(cx) || pool.machine.lacks_template(cx))
            .then(|| pool.as_last_complete(cx))?
    };
    let pools = owners.iter().take(MOST_NEIGHBOURS).filter_map(running);
    let pools = cx.capture(|| pools.collect::<Vec<_>>()).0;
    pools.into_iter().filter(|pool| uses(pool, template)).collect()
}
