#!/usr/bin/env bash
# The Python package: its wheel, from the tests' own build of the dependencies, its stubs and its tests.
. .ci/common.sh

need_python_tools
make_scratch
maturin build --profile dev --compatibility linux --out "$scratch"
pip install --quiet --force-reinstall --no-deps "$scratch"/*.whl
(cd "$scratch" && python -m mypy.stubtest fivefold._native)
pytest -q -p no:cacheprovider tests/python
