//! The hand-written kubeadm documents among a machine's files.

use crate::finding::Context;
use crate::node::NodeConfig;
use crate::object::Object;

/// One document.
pub(super) struct KubeadmFile<'a> {
    pub path: &'a str,
    pub document: Object,
    /// Set if nothing is seen to read the file: why a fault in it is no error, as a sentence.
    pub spared: Option<&'static str>,
}

pub(super) fn read<'a>(cx: &Context<'_>, node: &'a NodeConfig) -> Vec<KubeadmFile<'a>> {
    let own =
        |document: &Object| KubeadmFile { path: "", document: document.clone(), spared: None };
    let mut found: Vec<_> = node.kubeadm_documents.iter().map(own).collect();
    for (path, file) in
        node.disk.iter().filter(|(path, file)| !file.staged && !file.text.is_script(path))
    {
        let documents = file.text.documents_with(cx, &["kubeadm.k8s.io/"]).into_iter();
        found.extend(documents.filter(|it| it.group() == "kubeadm.k8s.io").map(|document| {
            let spared = (!node.is_given_to_kubeadm(cx, path))
                .then_some("No command is seen to use the file.");
            KubeadmFile { path, document, spared }
        }));
    }
    found
}
