//! Writes kubectl commands. Each names its context, so none can land on whatever cluster is current.

use upgrade_guard_rules::{Minor, Object, Step, fleet};

use crate::args::Clusters;
use crate::output::escape::shell;

/// Shell variables for the contexts that files do not name.
pub const MANAGEMENT_CONTEXT: &str = "MANAGEMENT_CONTEXT";
pub const CONTEXT: &str = "CONTEXT";

#[derive(Clone)]
pub struct Kubectl {
    /// As a word of the shell.
    context: String,
}

impl Kubectl {
    pub fn for_context(name: &str) -> Self {
        Self { context: shell(name) }
    }

    /// For the first context that the command line names.
    pub fn of(args: &Clusters) -> Self {
        Self::for_context(args.contexts.first().map_or("", String::as_str)).with_kubeconfig(args)
    }

    /// With the kubeconfig that the command line names, if it names one.
    pub fn with_kubeconfig(mut self, args: &Clusters) -> Self {
        self.context.extend(
            args.kubeconfig
                .iter()
                .map(|path| format!(" --kubeconfig {}", shell(&path.to_string_lossy()))),
        );
        self
    }

    /// The flags that choose the cluster, which `upgrade-guard` takes too.
    pub fn flags(&self) -> String {
        format!("--context {}", self.context)
    }

    pub fn for_variable(name: &str) -> Self {
        Self { context: expansion(name) }
    }

    /// `arguments` are quoted already.
    pub fn run(&self, arguments: &str) -> String {
        format!("kubectl {} {arguments}", self.flags())
    }

    pub fn run_in(&self, namespace: &str, arguments: &str) -> String {
        if namespace.is_empty() {
            self.run(arguments)
        } else {
            self.run(&format!("--namespace {} {arguments}", shell(namespace)))
        }
    }

    pub fn run_on(&self, verb: &str, object: &Object, arguments: &str) -> String {
        let target =
            format!("{}.{}/{}", object.kind().to_lowercase(), object.group(), object.name());
        self.run_in(object.namespace(), &format!("{verb} {} {arguments}", shell(&target)))
    }

    /// Sets the field that holds the object's version.
    pub fn set_version(&self, object: &Object, version: Minor) -> String {
        let path = fleet::version_path(object).unwrap_or_default();
        let keys = path.steps().iter().filter_map(|step| {
            if let Step::Key(key) = step { Some(format!(r#"{{"{key}":"#)) } else { None }
        });
        let (open, close) = (keys.collect::<String>(), "}".repeat(path.steps().len()));
        self.run_on(
            "patch",
            object,
            &format!(r#"--type merge --patch '{open}"'{}'"{close}'"#, release(version)),
        )
    }
}

/// The shell variable that holds the patch release to use for a minor: `V1_35`.
pub fn release_variable(version: Minor) -> String {
    format!("V{version}").replace('.', "_")
}

/// That variable as a word of the shell.
pub fn release(version: Minor) -> String {
    expansion(&release_variable(version))
}

/// Stops the command if the variable is not set. kubectl takes an empty context for the current one.
pub fn expansion(variable: &str) -> String {
    format!("\"${{{variable}:?}}\"")
}
