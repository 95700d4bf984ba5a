//! What is known of an image's hierarchy: from the operator, from its name, from its machines.

use upgrade_guard_syntax::glob;

use super::{ANNOTATION, IMAGES};
use crate::facts::Minor;
use crate::facts::image::{self, Cgroup, Os};
use crate::facts::releases::CGROUP_V1_REFUSED;
use crate::finding::Context;
use crate::fleet::{self, Image, Pool, Reference};
use crate::object::Object;
use crate::object::kinds::{self, MACHINE_SET};

/// Infrastructure machines looked up to tell which template a control plane Machine came from.
const MOST_GETS: usize = 3;

/// A hierarchy, and the grounds for it.
pub(super) struct Evidence {
    pub cgroup: Cgroup,
    /// A sentence's start, which ends in the hierarchy: "Rocky Linux 8 boots cgroup v1".
    pub grounds: String,
    /// The distribution and its release, where they are what the evidence rests on.
    pub system: Option<String>,
    pub confirmed: bool,
    pub v1_possible: bool,
}

impl Evidence {
    pub fn of_system(os: Os) -> Self {
        let grounds = format!(
            "{} boots cgroup {}",
            os.name,
            if os.cgroup == Cgroup::V1 { "v1" } else { "v2" }
        );
        Self {
            cgroup: os.cgroup,
            grounds,
            system: Some(os.name),
            confirmed: os.confirmed,
            v1_possible: os.v1_possible,
        }
    }

    fn stated(word: &str, by: &str) -> Self {
        let cgroup = if word == "v1" { Cgroup::V1 } else { Cgroup::V2 };
        Self {
            cgroup,
            grounds: format!("{by} says that it boots cgroup {word}"),
            system: None,
            confirmed: true,
            v1_possible: true,
        }
    }

    /// What an object's annotation states.
    pub fn annotated(cx: &Context<'_>, object: &Object) -> Option<Self> {
        let field = cx.read(object).at("metadata.annotations").key(ANNOTATION);
        let word = field.scalar()?;
        if word != "v1" && word != "v2" {
            cx.unreadable(field.place(), "expected v1 or v2");
            return None;
        }
        let by = if object.is(&kinds::HOST) {
            "Its /sys/fs/cgroup".to_owned()
        } else {
            format!("The annotation {ANNOTATION}")
        };
        Some(Self::stated(&word, &by))
    }

    /// What the setting `images` states of any of these names.
    pub fn declared(cx: &Context<'_>, names: &[String]) -> Option<Self> {
        let matching = cx
            .settings
            .entries(&IMAGES)
            .filter(|(pattern, _)| names.iter().any(|name| glob::matches(pattern, name)));
        matching
            .max_by_key(|(pattern, _)| pattern.replace('*', "").len())
            .map(|(_, word)| Self::stated(word, "The setting images"))
    }

    /// The strongest evidence for a pool's image.
    pub fn of_image(cx: &Context<'_>, pool: &Pool, image: &Image) -> Option<Self> {
        // A class's template does not speak for an image that a variable puts into it.
        let on_template =
            || image.place.via.is_none().then(|| Self::annotated(cx, &image.template))?;
        let in_container = || {
            image.row.filter(|row| row.container).map(|_| Self {
                cgroup: Cgroup::Host,
                grounds: String::new(),
                system: None,
                confirmed: true,
                v1_possible: true,
            })
        };
        // What let a topology's bump through has to hold for the workloads made from it too.
        let on_cluster = || {
            pool.workload.label(fleet::TOPOLOGY_OWNED)?;
            Self::annotated(cx, &fleet::cluster_of(cx, &pool.workload).ok()?)
        };
        on_template()
            .or_else(|| Self::declared(cx, &image.names))
            .or_else(|| Self::annotated(cx, &pool.workload))
            .or_else(on_cluster)
            .or_else(in_container)
            .or_else(|| image.system().map(Self::of_system))
            .or_else(|| cx.capture(|| Self::of_machines(cx, pool, image)).0)
    }

    /// What runs on the Machines made from this very template. Those of the pool's earlier
    /// templates say nothing of it.
    fn of_machines(cx: &Context<'_>, pool: &Pool, image: &Image) -> Option<Self> {
        let template = &image.template;
        if pool.name.is_some() {
            // A class's template makes no machine. The copy that the pool has now does, if its image is the same.
            let running = pool.generated(cx)?;
            let copy = Image::of(cx, &running).filter(|copy| copy.names == image.names)?;
            return Self::of_machines(cx, &running, &copy);
        }
        if pool.role.is_none() || !template.kind().ends_with("Template") {
            return None;
        }
        let mut machines = fleet::machines(cx, &pool.workload);
        machines.retain(|machine| !machine.text("status.nodeInfo.osImage").is_empty());
        let set_of = |machine: &Object| {
            machine
                .owners()
                .find(|(kind, _)| *kind == MACHINE_SET.kind)
                .map(|(_, name)| name.to_owned())
        };
        let mut sets = if machines.iter().any(|machine| set_of(machine).is_some()) {
            fleet::machine_sets(cx, template, template.name())
        } else {
            Vec::new()
        };
        sets.retain(|set| {
            Reference::read(&cx.read(set).at("spec.template.spec.infrastructureRef"))
                .is_some_and(|reference| reference.names(template))
        });

        let by_set = machines.iter().find(|machine| {
            set_of(machine).is_some_and(|name| sets.iter().any(|set| set.name() == name))
        });
        let machine = by_set.or_else(|| {
            let row = image.row?;
            let is_ours = |machine: &&Object| {
                machine.owners().all(|(kind, name)| {
                    kind == pool.workload.kind() && name == pool.workload.name()
                })
            };
            let is_clone = |machine: &&Object| {
                fleet::template_of(cx, row, machine).as_deref() == Some(template.name())
            };
            machines.iter().filter(is_ours).take(MOST_GETS).find(is_clone)
        })?;

        let os = image::identify(machine.text("status.nodeInfo.osImage"))
            .filter(|os| os.cgroup != Cgroup::Unknown)?;
        let mut evidence = Self::of_system(os);
        evidence.grounds =
            format!("{machine} was made from that template, and its system {}", evidence.grounds);
        // It runs a kubelet that needs cgroup v2 or the override, so its name is not the whole story.
        let has_joined = Minor::from_value(machine.get("status.nodeInfo.kubeletVersion"))
            .is_some_and(|version| version >= CGROUP_V1_REFUSED);
        evidence.confirmed &= !(has_joined && evidence.cgroup == Cgroup::V1);
        Some(evidence)
    }
}

/// The start of a message about a pool's image.
pub(super) fn on_image(pool: &Pool, image: &Image) -> String {
    let (lead, label, place) = (pool.would_run("kubelet"), image.label(), &image.place);
    match (label.is_empty(), image.is_default) {
        (true, _) => format!("{lead} on an image that is not named ({place})"),
        (_, true) => format!("{lead} on the provider's default image \"{label}\" ({place})"),
        _ => format!("{lead} on \"{label}\" ({place})"),
    }
}
