#!/usr/bin/env bash
# Installs the Python package into fresh environments, from a wheel and from a git URL, and tests each.
. .ci/common.sh

need_python_tools
make_scratch
export CARGO_TARGET_DIR=$PWD/target MATURIN_PEP517_ARGS='--profile dev'

install_and_test() {
    python3 -m venv --clear "$scratch/venv"
    "$scratch/venv/bin/pip" install --quiet pytest mypy "$1"
    PATH=$scratch/venv/bin:$PATH pytest -q -p no:cacheprovider tests/python
}
pip wheel --quiet --no-deps --wheel-dir "$scratch" .
install_and_test "$(echo "$scratch"/*.whl)"
install_and_test "git+file://$PWD"
