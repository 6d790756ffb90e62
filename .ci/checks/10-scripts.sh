#!/usr/bin/env bash
# Lints every shell and Python file, and checks the types of the Python that is not a test.
. .ci/common.sh

need_python_tools

# Goes by the name or the first line, since the scripts have no extension.
files_in() {
    git ls-files "*.$1"
    git ls-files scripts .ci | while read -r file; do
        if [[ $file != *."$1" ]] && head -n 1 "$file" | grep -qE "^#!.*$2\$"; then echo "$file"; fi
    done
}
mapfile -t shell < <(files_in sh sh)
mapfile -t python < <(files_in py python3)
mapfile -t python_source < <(files_in py python3 | grep -v ^tests/)

shellcheck --external-sources --source-path=SCRIPTDIR "${shell[@]}"
ruff check --no-cache "${python[@]}" src/python
mypy --strict --scripts-are-modules --cache-dir target/mypy "${python_source[@]}" src/python/fivefold/*.pyi
