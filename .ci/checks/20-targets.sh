#!/usr/bin/env bash
# The core and the static board compile for WebAssembly, and the hosts too for 32-bit Windows.
. .ci/common.sh

need_rust_source
# In a folder of its own, since build scripts watch the variable, and the tests' dependencies would be built again.
RUSTC_BOOTSTRAP=1 cargo check --locked --no-default-features --target i686-win7-windows-gnu -Zbuild-std=std,panic_abort \
    --target-dir target/windows

need_wasm_target
RUSTFLAGS='-C target-feature=+simd128' cargo check --locked --lib --no-default-features --features static-board \
    --target wasm32-unknown-unknown --target-dir target/web
