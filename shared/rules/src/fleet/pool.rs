//! A group of machines that run one version from one pair of templates.

use std::rc::Rc;

use serde_json::json;

use super::Reference;
use super::cluster::{cluster_of, control_plane_version, version_in_context};
use super::providers::{self, BootstrapSource, Role, WorkloadRow};
use crate::facts::{Minor, Span};
use crate::finding::{Context, Field, Running};
use crate::node::dialect::{self, Dialect};
use crate::node::{NodeConfig, Phase};
use crate::object::kinds::{
    CLUSTER, CONFIG_MAP, GUESS, HOST, KUBE_PROXY_CONFIGURATION, KUBEADM_GROUP,
    KUBELET_CONFIGURATION, MACHINE, TALOS_CONFIG,
};
use crate::object::{LookupError, Object};

/// Machines that are made alike.
#[derive(Clone)]
pub struct Pool {
    /// The object that carries the version; for a template that nothing uses, the template.
    pub workload: Object,
    /// The pool's name within a topology.
    pub name: Option<String>,
    /// What the machines do; `None` where no workload says.
    pub role: Option<Role>,
    /// The releases to check them for.
    pub span: Span,
    /// Explains the release in a message, where it is not the workload's own.
    pub(crate) basis: &'static str,
    /// A message names the workload's own release, though there is a later target.
    pub(crate) names_own_release: bool,
    /// They exist only at a step between the workload's version and the target.
    pub(crate) later: bool,
    /// It tries a template out at one release, to learn whether its users have to be looked up.
    pub(crate) is_trial: bool,
    /// Set where the pool itself is a guess, with the reason. Its findings are then warnings at most.
    pub(crate) guess: Option<&'static str>,
    pub(crate) bootstrap: Slot,
    pub(crate) machine: Slot,
}

/// Applies a ClusterClass's patches to one of its templates.
pub(crate) trait Render {
    /// The patched template, whose fields lead back to the variable, patch or template behind them.
    /// `None` once the allowance of work is used up.
    fn render(&self, cx: &Context<'_>, template: &Object) -> Option<Object>;
}

/// Where one of a pool's templates is.
#[derive(Clone, Default)]
pub(crate) enum Slot {
    /// The pool has none.
    #[default]
    Empty,
    /// At hand.
    Object(Object),
    /// Behind a reference, and to be patched if it is a class's.
    Reference(Rc<Reference>, Option<Rc<dyn Render>>),
}

impl Slot {
    pub(crate) fn of(field: Option<&Field<'_>>, patcher: Option<&Rc<dyn Render>>) -> Self {
        field
            .and_then(Reference::read)
            .map_or(Self::Empty, |reference| Self::Reference(Rc::new(reference), patcher.cloned()))
    }

    pub(crate) fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Reference(reference, _) => Some(reference),
            _ => None,
        }
    }

    fn resolve(&self, cx: &Context<'_>) -> Option<Object> {
        match self {
            Self::Empty => None,
            Self::Object(object) => Some(object.clone()),
            Self::Reference(reference, None) => reference.follow(cx),
            Self::Reference(reference, Some(patcher)) => match reference.follow(cx) {
                Some(template) => patcher.render(cx, &template),
                // What the patches add does not depend on the template.
                None => {
                    let metadata =
                        json!({"name": reference.name, "namespace": reference.namespace});
                    let api_version = format!("{}/{}", reference.group, reference.version);
                    let blank = Object::new(
                        json!({"apiVersion": api_version, "kind": reference.kind, "metadata": metadata}),
                    );
                    patcher.render(cx, &blank).filter(|patched| patched.value() != blank.value())
                }
            },
        }
    }

    /// The template that it names, if there is no such object.
    pub(crate) fn missing(&self, cx: &Context<'_>) -> Option<&Reference> {
        self.reference().filter(|it| matches!(it.find(cx), Some(Err(LookupError::Missing))))
    }

    /// Whether it names a template that is not at hand.
    pub(crate) fn lacks_template(&self, cx: &Context<'_>) -> bool {
        self.reference().is_some_and(|reference| !matches!(reference.find(cx), Some(Ok(_))))
    }
}

/// A pool's bootstrap config.
pub struct Bootstrap {
    /// The object that holds it.
    pub object: Object,
    /// What it puts on a machine.
    pub node: Rc<NodeConfig>,
    /// The phases in which new machines of the pool have to come up.
    pub phases: Vec<Phase>,
    /// Whether `initConfiguration` may still be read. The machines of an upgrade all join, but a
    /// file may be for a new cluster.
    pub(crate) may_run_init: bool,
    roots: Vec<String>,
}

impl Bootstrap {
    /// Why a fault in `initConfiguration` alone does not stop an upgrade.
    pub(crate) const ONLY_AT_INIT: &'static str =
        "Only the first machine of a new cluster reads this.";

    /// The field at which the config starts.
    pub fn root<'a>(&'a self, cx: &'a Context<'_>) -> Field<'a> {
        cx.read(&self.object).at(self.roots.last().map_or("", String::as_str))
    }
}

/// The layout of the bootstrap config that an object holds, and the fields at which it starts.
pub(super) fn layout(object: &Object) -> Option<(&'static Dialect, Vec<String>)> {
    let inline = |row: &WorkloadRow, root: &str| match row.bootstrap {
        BootstrapSource::Inline(dialect, fields) => {
            Some((dialect, fields.iter().map(|field| format!("{root}.{field}")).collect()))
        }
        _ => None,
    };
    if let Some(row) = providers::workload(object) {
        inline(row, row.root)
    } else if let Some(row) = providers::control_plane_template(object) {
        inline(row, "spec.template.spec")
    } else if object.is(&GUESS) {
        Some((&dialect::GUESSED, vec![String::new()]))
    } else if object.is(&TALOS_CONFIG) {
        Some((&dialect::TALOS, vec![String::new()]))
    } else if object.is(&CONFIG_MAP)
        && ["kubeadm-config", "kubelet-config", "kube-proxy"].contains(&object.name())
    {
        Some((&dialect::KEPT_IN_CLUSTER, vec![String::new()]))
    } else if [KUBELET_CONFIGURATION.kind, KUBE_PROXY_CONFIGURATION.kind].contains(&object.kind())
        || object.group() == KUBEADM_GROUP
    {
        Some((&dialect::DOCUMENT, vec![String::new()]))
    } else {
        providers::bootstrap(object).map(|row| (row.dialect, vec![row.root.to_owned()]))
    }
}

impl Pool {
    /// A pool with no templates yet. It is checked at its own version, at the
    /// target if that is higher, and with neither at the newest release known.
    pub(crate) fn new(
        cx: &Context<'_>,
        workload: &Object,
        role: Option<Role>,
        own: Option<Minor>,
    ) -> Self {
        let span = cx.span(own);
        let basis = match own {
            Some(own) if own == span.judged => "",
            _ if cx.settings.target().is_some() => "the target",
            _ => "the newest release known, as no version is given",
        };
        let (bootstrap, machine) = Default::default();
        Self {
            workload: workload.clone(),
            name: None,
            role,
            span,
            basis,
            names_own_release: own.is_some() && cx.release_to_name(span) != span.judged,
            later: false,
            is_trial: false,
            guess: None,
            bootstrap,
            machine,
        }
    }

    /// The one pool of a workload that is not a topology.
    pub(crate) fn of_workload(cx: &Context<'_>, workload: &Object, row: &WorkloadRow) -> Self {
        let root = cx.read(workload).at(row.root);
        let itself = Slot::Object(workload.clone());
        let bootstrap = match row.bootstrap {
            BootstrapSource::Reference(path) => Slot::of(Some(&root.at(path)), None),
            BootstrapSource::Inline(..) => itself.clone(),
            BootstrapSource::Managed => Slot::Empty,
        };
        let machine = if providers::machine(workload).is_some() {
            itself
        } else {
            Slot::of(root.first(row.machine).as_ref(), None)
        };
        let own = version_in_context(cx, workload);
        let field = super::version_path(workload)
            .filter(|_| own.is_none())
            .map(|path| cx.read(workload).at(&path.to_string()));
        field.iter().for_each(|field| report_version(cx, field));
        let follows = field
            .filter(|field| row.role == Role::Workers && !field.is_set())
            .and_then(|_| control_plane_version(cx, &cluster_of(cx, workload).ok()?));
        let is_server =
            workload.is(&MACHINE) && workload.label("cluster.x-k8s.io/control-plane").is_some();
        let mut pool = Self::new(
            cx,
            workload,
            Some(if is_server { Role::ControlPlane } else { row.role }),
            own.or(follows),
        );
        if follows == Some(pool.span.judged) {
            pool.basis = "that of its control plane, as no version is given";
        }
        Self { bootstrap, machine, ..pool }
    }

    /// The bootstrap config, read. What stands in the way is reported.
    pub fn bootstrap(&self, cx: &Context<'_>) -> Option<Bootstrap> {
        let holder = if self.workload.is(&MACHINE) { "spec" } else { "spec.template.spec" };
        let secret = cx.read(&self.workload).at(holder).at("bootstrap.dataSecretName");
        if matches!(self.bootstrap, Slot::Empty)
            && self.role == Some(Role::Workers)
            && secret.name().is_some()
        {
            cx.unreadable(secret.place(), "the bootstrap data is held in a Secret");
        }
        let object = self.bootstrap.resolve(cx)?;
        let (dialect, roots) = layout(&object)?;
        let fields: Vec<Field<'_>> = roots.iter().map(|root| cx.read(&object).at(root)).collect();
        let node = cx.once(&[&object], "", &|| Rc::new(NodeConfig::read(cx, dialect, &fields)));
        let phases = self.phases(cx, fields.last()?);
        let may_run_init =
            phases.contains(&Phase::Init) || cx.is_new(&self.workload) || self.may_be_new(cx);
        Some(Bootstrap { object, node, phases, may_run_init, roots })
    }

    /// The machine template or infrastructure pool. What stands in the way is reported.
    pub fn machine(&self, cx: &Context<'_>) -> Option<Object> {
        self.machine.resolve(cx)
    }

    /// Files alone do not show whether their cluster exists.
    fn may_be_new(&self, cx: &Context<'_>) -> bool {
        cx.is_offline() && cx.running(&self.workload) == Running::Unknown
    }

    /// An upgrade replaces machines, and each new one joins. Only a new cluster runs `init`.
    fn phases(&self, cx: &Context<'_>, root: &Field<'_>) -> Vec<Phase> {
        let is_new = cx.is_new(&self.workload);
        let replicas = ["spec.replicas", "spec.topology.controlPlane.replicas"]
            .iter()
            .find_map(|path| self.workload.get(path).as_u64());
        let only_init = root.value().get("joinConfiguration").is_none()
            && root.value().get("initConfiguration").is_some();
        match (self.role, self.may_be_new(cx)) {
            (Some(Role::Workers), _) => vec![Phase::Join],
            (Some(Role::ControlPlane), _) if is_new && replicas.unwrap_or(1) > 1 => {
                vec![Phase::Init, Phase::Join]
            }
            (Some(Role::ControlPlane), _) if is_new => vec![Phase::Init],
            (None, _) | (_, true) if only_init && replicas.unwrap_or(1) <= 1 => {
                vec![Phase::Init]
            }
            _ => vec![Phase::Join],
        }
    }

    /// Runs `judge` for a policy that has no error before `release`. What it cannot verify before
    /// then is not worth a denial either.
    pub(crate) fn harmless_before(&self, cx: &Context<'_>, release: Minor, judge: &dyn Fn()) {
        for finding in cx.capture(judge).1 {
            cx.report(finding.harmless_before(release, self.span));
        }
    }

    /// False where the release is only assumed, as for a template that nothing uses.
    pub(crate) fn has_version(&self) -> bool {
        self.is_trial || super::version_of(&self.workload).is_some()
    }

    /// Whether it is one machine that exists, read from its disk.
    pub(crate) fn is_host(&self) -> bool {
        self.workload.is(&HOST)
    }

    /// Names the pool in a message.
    pub fn label(&self) -> String {
        match (&self.name, self.role) {
            (Some(_), Some(Role::ControlPlane)) => {
                format!("The control plane of {}", self.workload)
            }
            (Some(name), _) => format!("Pool {name} of {}", self.workload),
            (None, None)
                if self.workload.is(&CLUSTER)
                    || self.workload.is(&CONFIG_MAP)
                    || self.workload.name().is_empty() =>
            {
                self.workload.to_string()
            }
            (None, None) => format!("A machine made from {}", self.workload),
            (None, Some(_)) => self.workload.to_string(),
        }
    }

    /// The release being checked, and why where that is not plain: `1.37 (the target)`.
    pub fn release(&self) -> String {
        let judged = self.span.judged;
        if self.names_own_release && !self.later {
            self.span.own.to_string()
        } else if self.basis.is_empty() {
            judged.to_string()
        } else {
            format!("{judged} ({})", self.basis)
        }
    }

    /// The start of most messages: `MachineDeployment prod/md-0 would run kubelet 1.37`.
    pub fn would_run(&self, program: &str) -> String {
        format!("{} would run {program} {}", self.label(), self.release())
    }
}

/// Reports a version that is set but cannot be read, unless a target says what to check instead.
pub(crate) fn report_version(cx: &Context<'_>, field: &Field<'_>) {
    match field.scalar() {
        Some(text) if crate::facts::is_placeholder(&text) && cx.settings.target().is_some() => {}
        Some(text) if crate::facts::is_placeholder(&text) => {
            cx.unreadable(field.place(), "it is an unfilled placeholder")
        }
        Some(_) => cx.unreadable(field.place(), "it is not a Kubernetes version"),
        None if super::has_empty_version(field.object()) => {
            cx.unreadable(field.place(), "it is empty")
        }
        None => {}
    }
}
