#!/usr/bin/env bash
# Checks the GitHub Actions workflow.
. .ci/common.sh

need_conda actionlint
actionlint .github/workflows/*.yml
