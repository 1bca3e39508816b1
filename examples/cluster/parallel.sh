#!/bin/sh
# Plays ./arena.toml with GNU parallel, and merges the shards into cup.db.
# Usage: parallel.sh SHARDS [FLAG OF `arena run`...]
# For other machines that share this folder and have `arena`:
#   PARALLEL='--sshloginfile hosts --workdir .' parallel.sh 16
set -eu

shards=${1:?name the number of shards}
shift

seq "$shards" |
  parallel --quote arena run --shard "{}/$shards" --jobs 1 --out "shards/{}-of-$shards.db" "$@" \
    >/dev/null
arena merge shards/*-of-"$shards".db --out cup.db
