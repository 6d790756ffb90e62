#!/usr/bin/env bash
# Plays, trains and matches tiny generations of a network.
set -euo pipefail

FIVEFOLD=$PWD/target/debug/fivefold python3 tests/scripts/test_train_network.py
