#!/bin/sh
# The fuzzers are a package of their own, which the other checks do not reach. `cargo test` runs their seeds.
set -eu

cp Cargo.lock fuzz/
cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
