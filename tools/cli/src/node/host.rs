//! A surveyed machine as the rules take it, and their findings as places on its disk.

use upgrade_guard_manifests::{INPUT, Located, excerpt};
use upgrade_guard_rules::fleet::{self, OnDisk};
use upgrade_guard_rules::image::Cgroup;
use upgrade_guard_rules::{Finding, Level, Object, Path, Place, common};

use super::flags::Flag;
use super::root::Root;
use super::survey::{CGROUPS, Hierarchy, Survey};

pub struct Host<'a> {
    pub object: Object,
    root: &'a Root,
    survey: &'a Survey<'a>,
}

impl<'a> Host<'a> {
    pub fn new(root: &'a Root, survey: &'a Survey<'a>) -> Self {
        let name = root
            .read("/etc/hostname")
            .ok()
            .flatten()
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .unwrap_or_default();
        let mut host = fleet::Host::default();
        name.lines().next().unwrap_or_default().trim().clone_into(&mut host.name);
        host.system = survey.system().map(|(name, file, line)| OnDisk {
            value: name.to_owned(),
            file: file.to_owned(),
            line: Some(line),
        });
        host.cgroup = survey.hierarchy.map(|hierarchy| OnDisk {
            value: if hierarchy == Hierarchy::V2 { Cgroup::V2 } else { Cgroup::V1 },
            file: CGROUPS.to_owned(),
            line: None,
        });
        host.files = survey.files.clone().into_iter().collect();
        let on_disk = |flag: &Flag| OnDisk {
            value: flag.text.clone(),
            file: flag.file.to_string(),
            line: flag.line,
        };
        host.kubelet_flags = survey.flags.iter().map(on_disk).collect();
        let object = host.into_object();
        Self { object, root, survey }
    }

    /// Gives a finding its file on the disk, in place of a field.
    pub fn locate(&self, finding: Finding) -> Located {
        let (file, line) = (finding.place.file().unwrap_or(CGROUPS).to_owned(), finding.place.line);
        let file = file.as_str();
        let text = line
            .zip(self.survey.files.get(file).or(self.survey.flag_files.get(file)))
            .and_then(|(line, text)| text.lines().nth(line.saturating_sub(1)));
        let mut located = Located::from(finding);
        located.path.clear();
        (located.file, located.line, located.excerpt) =
            (Some(self.root.shown(file)), line, text.and_then(excerpt));
        located
    }

    /// What this disk cannot tell.
    pub fn unknowns(&self) -> Vec<Located> {
        let unknown = |file: &str, message: &str, fix: &str| {
            let place = Place::new(&self.object, Path::default());
            let mut located = Located::from(
                Finding::new(&common::UNREADABLE, Level::Unverified, place, message.to_owned())
                    .fix(fix),
            );
            (located.policy, located.file) = (INPUT, Some(self.root.shown(file)));
            located
        };
        let hierarchy = self.survey.hierarchy.is_none().then(|| {
            unknown(
                CGROUPS,
                "This system is not running, so its cgroup hierarchy was not seen. What is said of it rests on the system's name and its boot files; the platform or cloud-init can still add kernel arguments.",
                "run this on a machine booted from the image",
            )
        });
        let kubelet = (!self.survey.has_kubelet_config).then(|| {
            unknown(
                "/var/lib/kubelet",
                "No kubelet configuration is here. It is written when a machine joins, as are more flags and static Pods, and none of those were checked.",
                "run `upgrade-guard check` on the bootstrap templates, or run this on a node that has joined",
            )
        });
        hierarchy.into_iter().chain(kubelet).collect()
    }
}
