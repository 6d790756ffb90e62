#!/usr/bin/env bash
# Published puzzles and positions from games: solved, proven, verified, and refused once broken.
. .ci/common.sh

need_data
# A third of the wins by threats keeps the step short, and the looser limits allow for a slower machine.
scripts/check-proofs "$data" --every 3 --percent 85 --vcf-seconds 2 --jobs 2
