#!/bin/sh
#SBATCH --job-name=arena-shard
#SBATCH --output=shards/%a.log
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
# Submitted by slurm.sh. A shard that runs out of time keeps its games.
set -eu

shards=$1
shift
exec arena run --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "$SLURM_CPUS_PER_TASK" \
  --out "shards/$SLURM_ARRAY_TASK_ID-of-$shards.db" "$@"
