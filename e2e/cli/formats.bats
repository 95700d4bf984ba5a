#!/usr/bin/env bats
# Each format in the hands of a real reader: a schema validator, an XML parser, a browser, a shell.

# shellcheck disable=SC2016 # the point is that nothing expands it
NAME='x<img src=x onerror=alert(1)>&"$(touch pwned)`touch pwned`;'\''{0}[a](b)'

setup() {
  load helpers
  cd "$BATS_TEST_TMPDIR" || return
  local manifests
  manifests=$(<"$BATS_TEST_DIRNAME/fixtures/management.yaml")
  # The name takes the place of the cluster's, the namespace's and the pool's.
  jq --null-input --raw-output --arg text "$manifests" --arg name "$NAME" '$text | gsub("shop|batch"; $name | tojson)' >'a <b> & "c".yaml'
  echo 'kind: [' >broken.yaml
}

@test "SARIF validates against its schema" {
  need check-jsonschema
  [[ -f ${SARIF_SCHEMA:-} ]] || skip "NOT RUN: SARIF_SCHEMA names no file"
  run -2 --separate-stderr upgrade-guard check . "$ROOT/examples/fleet" --target 1.37 --format sarif
  holds "$output" '.runs[0] | (.results | length > 20) and (.invocations[0].executionSuccessful | not)'
  echo "$output" >report.json
  check-jsonschema --regex-variant python --schemafile "$SARIF_SCHEMA" report.json
  jq '.runs[0].results[0].level = "unverified"' report.json >wrong.json
  run -1 check-jsonschema --regex-variant python --schemafile "$SARIF_SCHEMA" wrong.json
  contains "$output" "results[0].level"
}

@test "an XML parser gets the name back from JUnit" {
  need xmllint
  run -2 --separate-stderr upgrade-guard check --target 1.37 --format junit
  contains "$(xmllint --xpath 'string(//testcase[failure]/@name)' - <<<"$output")" "HCloudMachineTemplate $NAME/$NAME"
}

@test "a shell passes the name to the plan's commands as one word" {
  sed -i s/rocky-8/rocky-9/ ./a*.yaml
  upgrade-guard plan ./a*.yaml --target 1.35 --format markdown | awk '/^```/ { code = $0 == "```sh"; next } code' >commands.sh
  MANAGEMENT_CONTEXT=m V1_35=v1.35.0 bash -e -c 'kubectl() { :; }; source commands.sh'
  [[ $(grep -c 'version: v1.35.0' ./a*.yaml) == 2 && ! -e pwned ]]
}

@test "a browser shows the name as text in the HTML plan" {
  need_isolation
  need chromium xmllint
  run -1 --separate-stderr upgrade-guard plan ./a*.yaml --target 1.37 --format html
  echo "$output" >plan.html
  flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update "--user-data-dir=$PWD/profile")
  ((EUID != 0)) || flags+=(--no-sandbox)
  chromium "${flags[@]}" --dump-dom "file://$PWD/plan.html" >dom.html 2>/dev/null
  query() { xmllint --html --xpath "$1" dom.html 2>/dev/null; }
  [[ $(query 'string(//tbody/tr/th)') == "$NAME/$NAME" ]]
  [[ $(query 'count(//img | //script | //link | //*[@src] | //a[not(starts-with(@href, "#"))])') == 0 ]]
}
