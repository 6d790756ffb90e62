#!/bin/sh
# Installs from a git URL and from the crate, and plays a match with each from a folder outside the checkout.
set -eu

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo package --locked --no-verify --allow-dirty --target-dir "$scratch"
crate=$(echo "$scratch"/package/fivefold-*.crate)
bytes=$(wc -c <"$crate")
[ "$bytes" -lt 10000000 ] || { echo "error: the crate has $bytes bytes, and must stay under 10 MB" >&2; exit 1; }
tar -xzf "$crate" -C "$scratch"

# The debug profile reuses the dependencies that the tests were built with, and the package itself is not optimised.
install_and_play() {
    rm -rf "$scratch/installed"
    cargo install --locked --debug --target-dir "$root/target" --root "$scratch/installed" \
        --config profile.dev.package.fivefold.opt-level=0 "$@"
    rm -rf "$scratch"/fivefold-*
    (
        cd /
        PATH=$scratch/installed/bin:$PATH
        fivefold match --engine pbrain-fivefold --games 2 --nodes 500 --json
    ) | python3 "$root/tests/scripts/no_forfeit.py" 2
}
install_and_play --path "$scratch"/fivefold-*
install_and_play --git "file://$root" fivefold
