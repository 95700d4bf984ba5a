# Shared by the scripts in this folder.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLCHAIN=$ROOT/.toolchain
WASM_TARGET=wasm32-unknown-unknown
# The compiler of releases, and the one that is installed where no other can build modules.
# shellcheck disable=SC2034
RUST_VERSION=1.96.0
PATH=$TOOLCHAIN/bin:$PATH

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
  say "$*"
  exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

# Whether the given rustc has a standard library for the modules' target.
builds_wasm() {
  local libraries
  libraries=$("$1" --print target-libdir --target "$WASM_TARGET" 2>/dev/null) &&
    compgen -G "$libraries/libstd-*.rlib" >/dev/null
}

# Puts a Rust toolchain that builds modules first on PATH, installing one if need be.
use_wasm_toolchain() {
  "$ROOT/scripts/setup" wasm
  builds_wasm rustc || PATH=$TOOLCHAIN/rust/bin:$PATH
}

# Panic locations would otherwise carry this machine's paths into the module.
path_free_flags() {
  local registry commit
  commit=$(rustc -vV | sed -n 's/^commit-hash: //p')
  printf '%s' "--remap-path-prefix=$(rustc --print sysroot)/lib/rustlib/src/rust=/rustc/$commit"
  for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    printf '\x1f%s' "--remap-path-prefix=$registry=/crates"
  done
}

# The linker otherwise pads every index to five bytes, which is 7% of a module. SIMD speeds up the
# search of lists, and Kubewarden's wasmtime has it on by default.
module_flags() {
  printf '%s' "$(path_free_flags)"
  printf '\x1f%s' -Clink-arg=--compress-relocations -Ctarget-feature=+simd128
}

policies() {
  local manifest
  for manifest in "$ROOT"/policies/*/Cargo.toml; do
    basename "$(dirname "$manifest")"
  done
}

require_policy() {
  [[ -f $ROOT/policies/$1/Cargo.toml ]] || die "there is no policy \"$1\", only: $(policies | xargs)"
}

xtask() { (cd "$ROOT" && cargo run --quiet --locked --package xtask -- "$@"); }
