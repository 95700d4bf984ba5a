//! The Kubewarden module of the policy no-removed-flags.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::no_removed_flags::POLICY);
