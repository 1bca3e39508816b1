#!/bin/sh
#SBATCH --job-name=arena-merge
#SBATCH --output=merge.log
#SBATCH --time=00:30:00
# Submitted by slurm.sh.
set -eu

exec arena merge shards/*-of-"$1".db --out cup.db
