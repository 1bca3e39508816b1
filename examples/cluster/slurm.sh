#!/bin/sh
# Plays ./arena.toml as a Slurm job array, and merges the shards into cup.db.
# Usage: slurm.sh SHARDS [FLAG OF `arena run`...]
# This folder and `arena` must be the same on every node. Run it again to finish a contest.
set -eu

shards=${1:?name the number of shards}
shift
scripts=$(dirname "$0")
mkdir -p shards

array=$(sbatch --parsable --array="1-$shards" "$scripts/shard.sbatch" "$shards" "$@")
# Also after a shard that failed: the merge then says which one.
sbatch --dependency="afterany:${array%;*}" "$scripts/merge.sbatch" "$shards"
echo "The standings will be in merge.log."
