//! The Kubewarden module of the policy node-version.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::node_version::POLICY);
