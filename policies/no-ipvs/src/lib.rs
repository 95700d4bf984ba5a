//! The Kubewarden module of the policy no-ipvs.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::no_ipvs::POLICY);
