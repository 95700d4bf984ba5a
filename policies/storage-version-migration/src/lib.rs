//! The Kubewarden module of the policy storage-version-migration.

upgrade_guard_admission::export!(upgrade_guard_rules::policies::storage_version_migration::POLICY);
