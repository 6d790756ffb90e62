#!/usr/bin/env bash
# Plays, trains and matches tiny generations of a network.
set -euo pipefail

python3 tests/scripts/test_train_network.py
