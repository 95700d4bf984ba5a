# shellcheck shell=bash
# Shared by the command line's suites.

bats_require_minimum_version 1.5.0
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PATH=$ROOT/dist:$PATH
# shellcheck source=e2e/lib/apiserver.bash
source "$ROOT/e2e/lib/apiserver.bash"

need() {
  local missing
  missing=$(missing_programs "$@")
  [[ -z $missing ]] || skip "NOT RUN: not on PATH: $missing"
}

need_isolation() {
  [[ ${E2E_ISOLATED:-} ]] || skip "NOT RUN: needs the network namespace that e2e/cli/run makes"
}

# contains TEXT PART
contains() {
  [[ $1 == *"$2"* ]] || {
    printf 'expected to find: %s\nin: %s\n' "$2" "$1" >&2
    return 1
  }
}

# holds JSON FILTER
holds() {
  # jq 1.6 succeeds on empty input.
  [[ $(jq "$2" <<<"$1") == true ]] || {
    printf 'does not hold: %s\nof: %s\n' "$2" "$1" >&2
    return 1
  }
}

# Reads a report, and prints what each finding says, wherever its object was read.
said() {
  jq --compact-output ".findings[] | select(${1:-true}) | del(.file, .line, .replacement, .context)" | sort
}

# plan_commands TITLE: reads a Markdown plan, and prints the commands of the first step with that title.
plan_commands() {
  awk -v title="$1" '
    /^##/ { if (inside) exit; heading = $0; sub(/^#+ [0-9]+\. /, "", heading); inside = heading == title }
    /^```/ { code = $0 == "```sh"; next }
    inside && code'
}
