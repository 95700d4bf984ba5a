//! The rule `removed-kubeadm-api`.

use super::kubeadm_files::KubeadmFile;
use super::refusal::{Named, Runner, Wording};
use crate::facts::flags::Class;
use crate::finding::Rule;

pub(super) static RULE: Rule = Rule {
    id: "removed-kubeadm-api",
    summary: "A hand-written kubeadm file is in an API version that kubeadm no longer reads.",
    why: "Cluster API converts what it generates, but not a file that you write. An error from the \
          release that removes the API, and a warning before it or when nothing in the bootstrap \
          config uses the file.",
    fix: "convert the file with `kubeadm config migrate` of a release that still reads it",
};

const WORDING: Wording<'_> =
    Wording { rule: &RULE, around: ["the API ", ""], consequence: "does not read that version" };

pub(super) fn check(runner: &Runner<'_>, file: &KubeadmFile<'_>) {
    let place = runner.cx.read(&file.document).key("apiVersion").place();
    let named = Named::new(file.document.api_version(), "kubeadm", file.path, &place);
    runner.check(Class::KubeadmApi, &Named { spared: file.spared, ..named }, &WORDING);
}
