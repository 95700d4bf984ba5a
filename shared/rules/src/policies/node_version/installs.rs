//! The kubelet and kubeadm that a config's commands and downloads install.

use super::pin::{KUBEADM, KUBELET, Pin, Release};
use crate::facts::is_placeholder;
use crate::finding::Context;
use crate::node::{Command, NodeConfig};
use crate::object::Place;

const MANAGERS: [&str; 12] = [
    "apk",
    "apt",
    "apt-get",
    "aptitude",
    "dnf",
    "microdnf",
    "rpm-ostree",
    "snap",
    "tdnf",
    "transactional-update",
    "yum",
    "zypper",
];
const VERBS: [&str; 8] =
    ["add", "install", "localinstall", "in", "reinstall", "upgrade", "update", "downgrade"];
/// What comes before the minor in the address of upstream's repositories and of their mirrors.
const REPOSITORIES: [&str; 2] = ["core:/stable:/", "core/stable/"];

/// Every pin, at the place where its version was written.
pub(super) fn read(cx: &Context<'_>, node: &NodeConfig) -> Vec<Pin> {
    let fetched = cx.scan(&node.downloads).map(|(address, place)| (address.as_str(), place));
    let in_commands = cx.scan(&node.commands).flat_map(|command| {
        installed_files(command).iter().map(|path| (path.as_str(), &command.place))
    });
    // A file on the machine is evidence only if its path has a release.
    let of_file = |(path, place): (&str, &Place)| {
        let is_remote = path.contains("://") || path.starts_with('$');
        of_download(path, place).into_iter().filter(move |pin| is_remote || pin.release.is_some())
    };
    let mut pins: Vec<Pin> = fetched.chain(in_commands).flat_map(of_file).collect();
    let packages: Vec<(Pin, bool)> = cx.scan(&node.commands).flat_map(packages).collect();
    let repositories = if packages.is_empty() { Vec::new() } else { repositories(cx, node) };
    for (package, is_pinned) in packages {
        // Of several repositories, a package manager takes the one that has the pin, or else the newest.
        let minor = |pin: &Pin| pin.release.map(|release| release.minor);
        let repository = cx
            .scan(&repositories)
            .max_by_key(|it| (is_pinned && minor(it) == minor(&package), minor(it)))
            // A pin that can be read leaves the repository no choice.
            .filter(|it| it.release.is_some() || package.release.is_none());
        pins.extend(
            repository.map(|repository| Pin { program: package.program, ..repository.clone() }),
        );
        pins.extend((is_pinned || repository.is_none()).then_some(package));
    }
    let written = |pin: Pin| {
        let places = pin.release.map_or_else(
            || vec![pin.place.clone()],
            |it| node.where_written(cx, &pin.place, it.minor),
        );
        places.into_iter().map(move |place| Pin { place, ..pin.clone() })
    };
    let mut pins: Vec<Pin> = pins.into_iter().flat_map(written).collect();
    // One line often decides both programs, and the repository as well.
    pins.sort_by_key(|pin| {
        (pin.program != KUBELET, pin.release.is_none_or(|release| release.patch.is_none()))
    });
    let mut kept: Vec<Pin> = Vec::new();
    for pin in pins {
        let minor = |pin: &Pin| pin.release.map(|release| release.minor);
        if !cx.scan(&kept).any(|known| known.place.same(&pin.place) && minor(known) == minor(&pin))
        {
            kept.push(pin);
        }
    }
    kept
}

/// The words that may name a package file, or what is copied to where the machine finds its programs.
fn installed_files(command: &Command) -> &[String] {
    let program = command.program();
    if MANAGERS.contains(&program) || ["dpkg", "rpm"].contains(&program) {
        return command.arguments();
    }
    let copies =
        command.words.iter().take(3).any(|it| ["cp", "install", "ln", "mv"].contains(&it.as_str()));
    match command.arguments().split_last() {
        Some((target, sources)) if copies && is_in_use(target) => sources,
        _ => &[],
    }
}

fn is_in_use(path: &str) -> bool {
    ["/usr/bin", "/usr/local/bin", "/opt/bin", "/etc/extensions"]
        .iter()
        .any(|it| path.starts_with(it))
}

/// The packages that a command installs, each with whether the command names a version.
fn packages(command: &Command) -> Vec<(Pin, bool)> {
    let has =
        |words: &[&str]| command.arguments().iter().any(|word| words.contains(&word.as_str()));
    if !MANAGERS.contains(&command.program())
        || !has(&VERBS)
        || has(&["--download-only", "--downloadonly", "--simulate", "--dry-run"])
    {
        return Vec::new();
    }
    let read = |word: &String| {
        // openSUSE and Fedora put the minor in the name: kubernetes1.33-kubeadm.
        let (series, word) = match word
            .strip_prefix("kubernetes")
            .map(|rest| rest.split_once('-').unwrap_or((rest, KUBELET)))
        {
            Some((series, name)) => (Some(series).filter(|it| !it.is_empty()), name),
            None => (None, word.as_str()),
        };
        let (program, rest) =
            [KUBELET, KUBEADM].into_iter().find_map(|it| Some((it, word.strip_prefix(it)?)))?;
        let is_version = |text: &&str| {
            text.starts_with(|first: char| first.is_ascii_digit()) || is_placeholder(text)
        };
        let version = if rest.is_empty() {
            series
        } else {
            Some(rest.strip_prefix(['=', '-']).filter(is_version)?)
        };
        let means = if version.is_some() {
            "a package pin"
        } else {
            "a package that has no pin, from a repository that is not seen"
        };
        Some((
            Pin {
                program,
                release: version.and_then(Release::parse),
                means,
                place: command.place.clone(),
            },
            version.is_some(),
        ))
    };
    command.arguments().iter().filter_map(read).collect()
}

/// The repositories that files list, and that commands add.
fn repositories(cx: &Context<'_>, node: &NodeConfig) -> Vec<Pin> {
    let read = |line: &str, place: &dyn Fn() -> Option<Place>| {
        let (_, rest) = REPOSITORIES
            .iter()
            .find_map(|start| line.split_once(start))
            .filter(|_| !line.starts_with("gpgkey"))?;
        Some(Pin {
            program: KUBELET,
            release: Release::parse(rest),
            means: "the package repository",
            place: place()?,
        })
    };
    let files = ["/etc/apt", "/etc/yum.repos.d", "/etc/zypp/repos.d"]
        .into_iter()
        .flat_map(|directory| node.disk.under(directory));
    let in_files = files.flat_map(|(_, _, file)| {
        let lines = file.text.active_lines().take_while(|_| !cx.is_spent());
        lines.filter_map(|(number, line)| read(line, &|| file.text.place(number)))
    });
    let adds = |command: &&Command| {
        MANAGERS.contains(&command.program())
            || command.program().ends_with("-repository")
            || command.program().ends_with("config-manager")
    };
    let in_commands = cx.scan(&node.commands).filter(adds).flat_map(|command| {
        command.arguments().iter().filter_map(|word| read(word, &|| Some(command.place.clone())))
    });
    in_files.chain(in_commands).collect()
}

/// What an address brings: a binary, a package, an archive of the release, or a system extension.
fn of_download(address: &str, place: &Place) -> Vec<Pin> {
    let mut segments = address.split(['?', '#']).next().unwrap_or_default().rsplit('/');
    let name = segments.next().unwrap_or_default();
    let in_name = || name.split(['_', '-']).find_map(Release::parse);
    let own = [KUBELET, KUBEADM].into_iter().find(|program| name.starts_with(program));
    let (programs, release, means) = match own {
        Some(program) if name == program => {
            (vec![program], segments.find_map(Release::parse), "a download")
        }
        Some(program) if name.ends_with(".deb") || name.ends_with(".rpm") => {
            (vec![program], in_name(), "a download")
        }
        Some(program) if is_named_build(name, program) => (vec![program], in_name(), "a download"),
        _ if !name.starts_with("kubernetes") => return Vec::new(),
        _ if name.ends_with(".raw") => (vec![KUBELET, KUBEADM], in_name(), "a system extension"),
        _ if name.ends_with(".tar.gz")
            && (name.contains("-node-") || name.contains("-server-")) =>
        {
            (vec![KUBELET, KUBEADM], segments.find_map(Release::parse), "a download")
        }
        _ => return Vec::new(),
    };
    programs
        .into_iter()
        .map(|program| Pin { program, release, means, place: place.clone() })
        .collect()
}

/// `kubelet-v1.36.2-linux-amd64`, but not its checksum or its signature.
fn is_named_build(name: &str, program: &str) -> bool {
    let ending = name.rsplit('.').next().unwrap_or_default();
    name.get(program.len() + 1..).and_then(Release::parse).is_some()
        && ending.starts_with(|first: char| first.is_ascii_digit())
}
