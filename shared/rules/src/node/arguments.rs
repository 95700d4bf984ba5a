//! Command-line arguments and feature gates, and those that the fields of a config set.

use serde_json::Value;

use super::Component::{self, KubeProxy, Kubelet};
use super::dialect::Dialect;
use super::{NodeConfig, Phase};
use crate::finding::{Context, Field};
use crate::object::Place;
use crate::object::kinds::KUBE_PROXY_CONFIGURATION;

/// One argument of a component.
#[derive(Clone, Debug)]
pub struct Argument {
    /// Who gets it.
    pub component: Component,
    /// On which machines.
    pub phase: Phase,
    /// Its name, without dashes in front.
    pub name: String,
    /// Its value; `true` for a bare flag.
    pub value: String,
    /// The file on the node that holds it; empty when a field does.
    pub file: String,
    /// Where it was written.
    pub place: Place,
    /// Where its name was written, if a ClusterClass may have taken the value from elsewhere.
    pub name_place: Option<Place>,
}

/// One feature gate of a component.
#[derive(Clone, Debug)]
pub struct Gate {
    /// Its name.
    pub name: String,
    /// Its value, if that is a boolean.
    pub enabled: Option<bool>,
    /// On which machines.
    pub phase: Phase,
    /// The file on the node that holds it; empty when a field does.
    pub file: String,
    /// Where it was written.
    pub place: Place,
}

/// The flags that rules read and that may have their value in the next word. A boolean never does.
const TAKES_VALUE: &[&str] = &[
    "config",
    "config-dir",
    "feature-gates",
    "pod-manifest-path",
    "proxy-mode",
    "cgroup-driver",
    "kubelet-arg",
    "kube-proxy-arg",
    "ignore-preflight-errors",
];

impl Argument {
    pub(super) fn new(
        component: Component,
        phase: Phase,
        name: &str,
        value: &str,
        place: Place,
    ) -> Self {
        // The components' flag parser treats `_` as `-`.
        let name = name.trim().trim_start_matches('-').replace('_', "-");
        let value = value.trim().to_owned();
        Self { component, phase, name, value, file: String::new(), place, name_place: None }
    }

    pub(super) fn of_pair(component: Component, phase: Phase, pair: &str, place: Place) -> Self {
        let (name, value) = pair.split_once('=').unwrap_or((pair, "true"));
        Self::new(component, phase, name, value, place)
    }

    /// The flags among the words of a command line. A word may itself be a line of shell.
    pub fn in_words(component: Component, words: &[(&str, Place)]) -> Vec<Self> {
        let separator =
            |char: char| char.is_whitespace() || matches!(char, '"' | '\'' | '\\' | ';');
        let tokens = words.iter().flat_map(|(word, place)| {
            word.split(separator).filter(|token| !token.is_empty()).map(move |token| (token, place))
        });
        let mut tokens = tokens.peekable();
        let mut found = Vec::new();
        while let Some((token, place)) = tokens.next() {
            let after_variable = || token.split_once("=--").map(|(_, flag)| flag);
            let Some(flag) = token.strip_prefix("--").or_else(after_variable) else { continue };
            // `--name="value"` was cut at its quote.
            let name =
                flag.strip_suffix('=').or_else(|| TAKES_VALUE.contains(&flag).then_some(flag));
            let value = name.and_then(|_| {
                tokens.next_if(|(next, _)| !next.starts_with("--") || flag.contains("-arg"))
            });
            found.push(match name.zip(value) {
                Some((name, (value, place))) => {
                    Self::new(component, Phase::Always, name, value, place.clone())
                }
                None => Self::of_pair(component, Phase::Always, flag, place.clone()),
            });
        }
        found
    }

    /// The flags in a container's `command` and `args`.
    pub fn of_container(component: Component, container: &Field<'_>) -> Vec<Self> {
        let items = container.key("command").items().chain(container.key("args").items());
        let words: Vec<(&str, Place)> =
            items.filter_map(|item| Some((item.value().as_str()?, item.place()))).collect();
        Self::in_words(component, &words)
    }

    /// The value as Go reads a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        go_bool(&self.value)
    }

    /// The gates that it sets, if it is `feature-gates`.
    pub fn gates(&self) -> impl Iterator<Item = Gate> {
        let pairs = self.value.split(',').filter(|_| self.name == "feature-gates");
        pairs.filter_map(|pair| pair.split_once('=')).map(|(name, value)| Gate {
            name: name.trim().to_owned(),
            enabled: go_bool(value.trim()),
            phase: self.phase,
            file: self.file.clone(),
            place: self.place.clone(),
        })
    }
}

impl Gate {
    /// The `featureGates` of a configuration document.
    pub fn of_config(config: &Field<'_>, file: &str, phase: Phase) -> Vec<Self> {
        let entries = config.key("featureGates").entries().filter(|(_, value)| value.is_set());
        entries
            .map(|(name, value)| Self {
                name: name.to_owned(),
                enabled: value.value().as_bool(),
                phase,
                file: file.to_owned(),
                place: value.place(),
            })
            .collect()
    }
}

fn go_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

impl NodeConfig {
    /// The strongest setting of one argument on the machines of `phase`.
    pub fn argument(&self, component: Component, phase: Phase, name: &str) -> Option<&Argument> {
        self.arguments.iter().rfind(|known| {
            known.component == component && known.phase.meets(phase) && known.name == name
        })
    }

    /// A component's feature gates, from its configuration and its arguments, weakest first.
    pub fn gates(&self, cx: &Context<'_>, component: Component) -> Vec<Gate> {
        let configs = match component {
            Kubelet => self.kubelet_configs(cx),
            KubeProxy => self.documents(cx, KUBE_PROXY_CONFIGURATION.kind),
            _ => Vec::new(),
        };
        let mut gates = Vec::new();
        for config in &configs {
            gates.extend(Gate::of_config(&cx.read(&config.object), &config.file, config.phase));
        }
        gates.extend(
            self.arguments
                .iter()
                .filter(|argument| argument.component == component)
                .flat_map(Argument::gates),
        );
        gates
    }

    /// Takes back one of a component's arguments, or all of them.
    pub(super) fn remove_arguments(
        &mut self,
        cx: &Context<'_>,
        component: Component,
        name: Option<&str>,
    ) {
        cx.retain(&mut self.arguments, |known| {
            known.component != component || name.is_some_and(|name| known.name != name)
        });
    }

    pub(super) fn read_arguments(&mut self, cx: &Context<'_>, dialect: &Dialect, root: &Field<'_>) {
        for &(component, phase, path) in dialect.arguments {
            let field = root.at(path);
            let named = |name: &str, value: &Field<'_>, name_place: &dyn Fn() -> Place| {
                let (text, place) = (value.scalar().unwrap_or_default(), value.place());
                let name_place = place.via.is_some().then(name_place);
                Argument { name_place, ..Argument::new(component, phase, name, &text, place) }
            };
            match field.value() {
                Value::Object(_) => {
                    for (name, value) in field.entries() {
                        if name == "$patch" || value.value().get("$patch").is_some() {
                            self.remove_arguments(
                                cx,
                                component,
                                Some(name).filter(|name| *name != "$patch"),
                            );
                        } else {
                            self.arguments.push(named(name, &value, &|| value.key_place()));
                        }
                    }
                }
                // k3s takes one argument without a list around it.
                Value::String(pair) if path.contains("-arg") => {
                    self.arguments.push(Argument::of_pair(component, phase, pair, field.place()))
                }
                _ => self.arguments.extend(field.items().filter_map(|item| match item.value() {
                    Value::String(pair) => {
                        Some(Argument::of_pair(component, phase, pair, item.place()))
                    }
                    _ => Some(named(item.key("name").str()?, &item.key("value"), &|| {
                        item.key("name").place()
                    })),
                })),
            }
        }
        for &(component, name, path) in dialect.fields {
            let field = root.at(path);
            let named = |value: String, field: &Field<'_>| {
                Argument::new(component, Phase::Always, name, &value, field.place())
            };
            if field.value().is_object() {
                self.arguments.extend(field.entries().filter_map(|(key, value)| {
                    Some(named(format!("{key}={}", value.scalar()?), &value))
                }));
            } else {
                self.arguments.extend(field.scalar().map(|value| named(value, &field)));
            }
        }
    }
}
