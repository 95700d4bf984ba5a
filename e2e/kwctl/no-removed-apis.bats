#!/usr/bin/env bats

load helpers

@test "no-removed-apis: the module and its metadata" { check_metadata; }

@test "no-removed-apis: the example fleet gives the findings of check" { check_fleet dropped-api-version; }

@test "no-removed-apis: the fixed fleet gives the findings of check, and no error" { check_fixed_fleet; }

@test "no-removed-apis: the bump is denied and its fixed twin accepted" { check_scenario; }

@test "no-removed-apis: a wrong setting is refused by name" { check_settings; }

cron_job() {
  echo "{apiVersion: batch/$1, kind: CronJob, metadata: {name: nightly}}"
}

@test "no-removed-apis: a manifest at a dropped version is denied, and at its successor it is not" {
  cron_job v1beta1 | judge_manifests | assert_denied dropped-api-version CronJob
  cron_job v1 | judge_manifests | assert_clean
}
