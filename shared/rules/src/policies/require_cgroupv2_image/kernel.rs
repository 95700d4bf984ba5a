//! Kernel arguments and Flatcar's marker file, which override an image's default.

use crate::facts::image::Cgroup;
use crate::node::{Command, NodeConfig, Text};
use crate::object::Place;

const FLATCAR_MARKER: &str = "/etc/flatcar-cgroupv1";
const MOST_SWITCHES: usize = 8;

/// Something that chooses the hierarchy.
pub(super) struct Switch {
    pub cgroup: Cgroup,
    /// "the kernel argument systemd.unified_cgroup_hierarchy=0".
    pub what: String,
    pub place: Place,
    pub file: String,
    /// It is in force when the kubelet first starts.
    pub in_force: bool,
}

/// The last switch that a config sets. `before_boot` is for a script that runs at installation.
pub(super) fn switch(node: &NodeConfig, before_boot: bool) -> Option<Switch> {
    let weighed = |switch: Switch| Switch {
        in_force: switch.in_force || before_boot || is_rebooted(node, &switch),
        ..switch
    };
    let boot_files = node
        .disk
        .iter()
        .filter(|(path, file)| is_boot_file(path) && !file.staged && !file.text.is_script(path));
    let in_files = boot_files.filter_map(|(path, file)| {
        let switch = in_text(&file.text, path, false)?;
        // A file that declares v1 is the machine's own boot configuration, not a step towards it.
        let is_declared =
            switch.cgroup == Cgroup::V1 && !switch.place.path.to_string().contains("Commands");
        Some(Switch { in_force: is_declared, ..switch })
    });
    let in_commands = node.commands.iter().filter_map(in_command);
    // Of many, the last few decide.
    let mut set: Vec<Switch> = in_files.chain(in_commands).collect();
    let set = set.split_off(set.len().saturating_sub(MOST_SWITCHES)).into_iter().map(weighed);
    let marker = node.disk.get(FLATCAR_MARKER).and_then(|file| {
        let what = format!("Flatcar's marker file {FLATCAR_MARKER}");
        Some(Switch {
            cgroup: Cgroup::V1,
            what,
            place: file.text.place(0)?,
            file: FLATCAR_MARKER.to_owned(),
            in_force: true,
        })
    });
    let from_first_boot = node.kernel_arguments.iter().filter_map(|text| in_text(text, "", true));
    set.chain(marker).chain(from_first_boot).max_by_key(|switch| switch.in_force)
}

/// Whether a reboot follows the switch. One to v2 has to come before the kubelet starts to be of use.
fn is_rebooted(node: &NodeConfig, switch: &Switch) -> bool {
    let is_setter = |command: &Command| {
        command.place.object.same(&switch.place.object)
            && command.place.path == switch.place.path
            && command.place.line <= switch.place.line
    };
    let later =
        node.commands.iter().skip(node.commands.iter().position(is_setter).map_or(0, |first| {
            first
                + node
                    .commands
                    .iter()
                    .skip(first)
                    .position(|command| command.place.same(&switch.place))
                    .unwrap_or(0)
        }));
    let mut runs = later.filter(|command| {
        command.place.doubt.is_none() && (switch.cgroup == Cgroup::V1 || !command.late)
    });
    switch.place.doubt.is_none() && runs.any(reboots)
}

fn is_boot_file(path: &str) -> bool {
    path.contains("grub") || path.starts_with("/boot/") || path.starts_with("/etc/kernel/cmdline")
}

fn reboots(command: &Command) -> bool {
    let has = |word: &str| command.arguments().iter().any(|argument| argument == word);
    match command.program() {
        "reboot" | "kexec" => true,
        "shutdown" => has("-r") || has("--reboot"),
        "systemctl" => has("reboot") || has("kexec"),
        "rpm-ostree" => has("--reboot") || has("-r"),
        _ => false,
    }
}

fn in_text(text: &Text, file: &str, in_force: bool) -> Option<Switch> {
    let (number, (cgroup, what)) = text
        .active_lines()
        .filter_map(|(number, line)| Some((number, in_line(line.split(" #").next()?)?)))
        .last()?;
    Some(Switch { cgroup, what, place: text.place(number)?, file: file.to_owned(), in_force })
}

fn in_command(command: &Command) -> Option<Switch> {
    if !["grubby", "rpm-ostree", "bootctl", "kernelstub"].contains(&command.program()) {
        return None;
    }
    let removes = |word: &str| word.starts_with("--remove") || word.starts_with("--delete");
    let pairs = command.words.iter().zip(command.arguments());
    let added =
        pairs.filter(|(before, word)| !(removes(word) || removes(before) && !before.contains('=')));
    let (cgroup, what) = added.filter_map(|(_, word)| in_line(word)).next_back()?;
    Some(Switch {
        cgroup,
        what,
        place: command.place.clone(),
        file: String::new(),
        in_force: false,
    })
}

fn in_line(line: &str) -> Option<(Cgroup, String)> {
    let last = |name: &str| {
        let (_, rest) = line.rsplit_once(name)?;
        let value = rest
            .split(|char: char| !char.is_ascii_alphanumeric() && char != '=' && char != '$')
            .next()
            .unwrap_or_default();
        Some((value, format!("the kernel argument {name}{value}")))
    };
    let is_on = |value: &str| match value {
        "" | "=1" | "=true" | "=yes" | "=on" => Some(true),
        "=0" | "=false" | "=no" | "=off" => Some(false),
        _ => None,
    };
    let unified = || {
        last("systemd.unified_cgroup_hierarchy").and_then(|(value, what)| {
            Some((if is_on(value)? { Cgroup::V2 } else { Cgroup::V1 }, what))
        })
    };
    let no_v1 = || {
        last("cgroup_no_v1")
            .filter(|(value, _)| *value == "=all")
            .map(|(_, what)| (Cgroup::V2, what))
    };
    let legacy = || {
        last("systemd.legacy_systemd_cgroup_controller")
            .filter(|(value, _)| is_on(value) == Some(true))
            .map(|(_, what)| (Cgroup::V1, what))
    };
    unified().or_else(no_v1).or_else(legacy)
}
