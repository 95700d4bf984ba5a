//! The programs that only start another one, such as `sudo` and `timeout`.

use upgrade_guard_syntax::shell::words::assignment;

use crate::node::files::file_name;

/// Each with its options that take a value, and the number of operands before the command.
const WRAPPERS: &[(&str, &[&str], usize)] = &[
    ("builtin", &[], 0),
    ("busybox", &[], 0),
    ("cloud-init-per", &[], 2),
    ("command", &[], 0),
    ("doas", &["-u"], 0),
    ("env", &["-u"], 0),
    ("exec", &["-a"], 0),
    ("flock", &["-w", "-E"], 1),
    ("ionice", &["-c", "-n"], 0),
    ("nice", &["-n"], 0),
    ("nohup", &[], 0),
    ("setsid", &[], 0),
    ("stdbuf", &["-i", "-o", "-e"], 0),
    ("sudo", &["-u", "-g", "--user"], 0),
    ("systemd-run", &["-u", "-p", "--unit"], 0),
    ("time", &[], 0),
    ("timeout", &["-s", "-k"], 1),
];

/// The variables that wrappers set, and the command inside them.
pub(super) fn unwrap(mut words: &[String]) -> (Vec<(&str, &str)>, &[String]) {
    let mut environment = Vec::new();
    while let Some((first, mut rest)) = words.split_first()
        && let program = file_name(first)
        && let Some((name, valued, operands)) = WRAPPERS.iter().find(|(name, ..)| *name == program)
    {
        while let Some((option, later)) =
            rest.split_first().filter(|(word, _)| word.starts_with('-'))
        {
            if *name == "command" && option.eq_ignore_ascii_case("-v") {
                return (environment, words);
            }
            rest = later.get(usize::from(valued.contains(&option.as_str()))..).unwrap_or_default();
        }
        let inner = rest.get(*operands..).unwrap_or_default();
        // `flock FILE -c SCRIPT` is a shell.
        if inner.first().is_some_and(|word| word == "-c") {
            break;
        }
        let before = environment.len();
        environment.extend(inner.iter().map_while(|word| assignment(word)));
        words = inner.get(environment.len() - before..).unwrap_or_default();
    }
    (environment, words)
}
