//! The flags that commands put into what kubeadm reads and writes.

use super::dialect::MANIFESTS;
use super::{Argument, Component, NodeConfig, Phase, Text};
use crate::finding::Context;

impl NodeConfig {
    /// The flags that reach a component through its static Pod, or through kubeadm's own configuration.
    pub(crate) fn edited_arguments(&self, cx: &Context<'_>, component: Component) -> Vec<Argument> {
        let manifest = format!("{MANIFESTS}/{}.yaml", component.name());
        let mut found = Vec::new();
        let live = self.applied.iter().filter(|text| text.live == Some(Component::ApiServer));
        let files = self
            .disk
            .iter()
            .filter(|(path, _)| *path == manifest || Self::is_written_by_cluster_api(path));
        for (path, text) in files
            .map(|(path, file)| (path, &file.text))
            .chain(live.map(|text| ("the ConfigMap kubeadm-config", text)))
        {
            text.report_gap(cx, path);
            let arguments = if path == manifest {
                in_manifest(cx, component, text)
            } else {
                in_configuration(cx, component, text)
            };
            found.extend(
                arguments
                    .into_iter()
                    .map(|argument| Argument { file: path.to_owned(), ..argument }),
            );
        }
        found
    }
}

fn in_manifest(cx: &Context<'_>, component: Component, text: &Text) -> Vec<Argument> {
    if text.partial {
        let lines =
            text.active_lines().filter_map(|(number, line)| text.line_to_split(cx, number, line));
        return Argument::in_words(component, &lines.collect::<Vec<_>>());
    }
    let pod = text.first_document(cx);
    let container = pod.as_ref().and_then(|pod| cx.read(pod).at("spec.containers").items().next());
    container.map(|container| Argument::of_container(component, &container)).unwrap_or_default()
}

/// The lines that an edit adds do not show whose arguments they are. A gate is the same for all.
fn in_configuration(cx: &Context<'_>, component: Component, text: &Text) -> Vec<Argument> {
    let added = text.active_lines().take_while(|(_, line)| {
        text.partial && !line.starts_with("---") && !line.starts_with("apiVersion")
    });
    let (mut found, mut listed) = (Vec::new(), None);
    for (line, mut place) in added.filter_map(|(number, line)| text.line_to_split(cx, number, line))
    {
        let (key, value) = line.trim_start_matches(['-', ' ']).split_once(':').unwrap_or_default();
        let value = value.trim().trim_matches(['"', '\'']);
        let (name, value) = match (key, listed.take()) {
            ("name", _) => (*listed.insert(value), ""),
            ("value", Some(name)) => (name, value),
            _ => (key, value),
        };
        if name != "feature-gates" {
            place.doubt = Some("the edit does not show which component it is for".to_owned());
        }
        let is_ours = name != "feature-gates" || component == Component::Kubelet;
        found.extend(is_ours.then(|| Argument::new(component, Phase::Always, name, value, place)));
    }
    found
}
