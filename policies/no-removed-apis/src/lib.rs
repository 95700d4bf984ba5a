//! The Kubewarden module of the policy no-removed-apis.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::no_removed_apis::POLICY);
