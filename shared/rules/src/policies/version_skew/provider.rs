//! The release of Cluster API that manages kubeadm control planes.

use semver::Version;

use super::versions::{self, Stated};
use crate::facts::{Span, program};
use crate::finding::{Context, Finding, Level, Rule};
use crate::fleet;
use crate::object::kinds::CLUSTER;
use crate::object::{Kind, LookupError, Object, Place, Query};

const CLUSTERCTL: Kind<'static> =
    Kind::namespaced("clusterctl.cluster.x-k8s.io", &["v1alpha3"], "Provider");
const OPERATOR: Kind<'static> =
    Kind::namespaced("operator.cluster.x-k8s.io", &["v1alpha2"], "ControlPlaneProvider");

/// The kinds that say which providers are installed.
pub const PROVIDER_KINDS: [Kind<'static>; 2] = [CLUSTERCTL, OPERATOR];

const KUBEADM: &str = "KubeadmControlPlane";

/// The kubeadm control plane provider, and the control plane or topology that it would upgrade.
pub(super) struct Provider<'a> {
    pub release: Version,
    /// The field that holds that release.
    pub place: Place,
    pub workload: &'a Object,
    /// The target counts only offline and in audits.
    pub span: Span,
}

/// Whether an object records the kubeadm control plane provider.
pub fn is_kubeadm_provider(object: &Object) -> bool {
    let by_clusterctl =
        object.text("type") == OPERATOR.kind && object.text("providerName") == "kubeadm";
    (object.is(&CLUSTERCTL) && by_clusterctl)
        || (object.is(&OPERATOR) && [object.name(), object.text("spec.name")].contains(&"kubeadm"))
}

impl<'a> Provider<'a> {
    /// `None` for another kind of control plane, and where no object records the provider.
    pub fn of(cx: &Context<'_>, workload: &'a Object, version: &Stated) -> Option<Self> {
        let by_class = || {
            let class = fleet::class_of(cx, workload).ok();
            class.is_some_and(|class| {
                ["templateRef", "ref"].iter().any(|key| {
                    class.text(&format!("spec.controlPlane.{key}.kind")).starts_with(KUBEADM)
                })
            })
        };
        let is_kubeadm = match workload.text("spec.controlPlaneRef.kind") {
            "" if workload.is(&CLUSTER) => by_class(),
            kind => [kind, workload.kind()].contains(&KUBEADM),
        };
        let object = is_kubeadm.then(|| cx.remember("", || Found::search(cx)))?;
        let object = match object.0 {
            Ok(object) => object?,
            Err(error) => {
                cx.unresolved(version.place.clone(), "The release of Cluster API", error);
                return None;
            }
        };
        let field =
            cx.read(&object).first(&["version", "status.installedVersion", "spec.version"])?;
        let release = program::release(field.str()?).filter(|release| release.major == 1);
        if release.is_none() {
            cx.unreadable(field.place(), "it is not a release of Cluster API");
        }
        let span = Span::new(Some(version.minor), versions::target(cx));
        Some(Self { release: release?, place: field.place(), workload, span })
    }

    /// A finding on the provider's version. `fault` is a sentence without its end.
    pub fn finding(&self, rule: &Rule, level: Level, fault: &str) -> Finding {
        let message = format!(
            "{} is managed by Cluster API v{} ({}), which {fault}.",
            self.workload, self.release, self.place
        );
        Finding::new(rule, level, self.place.clone(), message).workload(self.workload)
    }
}

#[derive(Clone)]
struct Found(Result<Option<Object>, LookupError>);

impl Found {
    fn search(cx: &Context<'_>) -> Self {
        let mut failure = None;
        for kind in &PROVIDER_KINDS {
            match cx
                .list(kind, &Query::default())
                .map(|all| all.into_iter().find(is_kubeadm_provider))
            {
                Ok(Some(object)) => return Self(Ok(Some(object))),
                Err(error) if error.hides_objects() => failure = Some(error),
                _ => {}
            }
        }
        Self(failure.map_or(Ok(None), Err))
    }
}
