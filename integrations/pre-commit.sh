#!/bin/sh
# Runs `skewlab check` as of the revision that pre-commit cloned. pre-commit's own `rust` language cannot install one
# crate of a workspace.
set -eu
exec cargo run --quiet --release --locked --manifest-path "$(dirname "$0")/../crates/cli/Cargo.toml" -- check "$@"
