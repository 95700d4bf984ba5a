//! The Kubewarden module of the policy version-skew.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::version_skew::POLICY);
