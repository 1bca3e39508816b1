#!/usr/bin/env bash
# contests.sh play|read ARENA FOLDER runs on both processors.
#   play  plays the contests into FOLDER. Their tables and digests go to FOLDER/outcomes.txt.
#   read  tries the commands on a FOLDER that was played on the other processor.
set -euo pipefail
source=$(readlink -f "$(dirname "$0")/../..")
readonly source arena=$2 folder=$3

# expect STATUS WORDS ARGUMENT... runs the arena, which must end with that status and say those words.
expect() {
  local output status=0
  output=$("$arena" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] && return 0
  printf 'Expected status %s and "%s" from: arena %s\nGot status %s:\n%s\n' \
    "$1" "$2" "${*:3}" "$status" "$output" >&2
  return 1
}

contest() {
  echo "Playing $1"
  "$arena" run "${@:2}" --seed 1 --games 2 --out "$1.db" >"$1.txt"
  # Its words for a crash differ between the processors, so only the verdicts are compared.
  "$arena" standings "$1.db" --json | grep -v '"detail":' >>outcomes.txt
  grep ^Digest "$1.txt"
}

play_contests() {
  local game
  for game in rps ipd nim tictactoe connect4; do
    contest "$game" "$source/examples/contests/$game.toml"
  done
  mkdir entries
  cp "$source"/{examples/bots/hunch.c,tests/arm64/entries/*} entries
  contest sources --game rps:rounds=200 --bots entries
  expect 0 'divided an integer by zero' standings sources.db
  expect 0 '"games": 12' standings sources.db --json
  expect 0 Verified verify sources.db
  expect 0 '' build entries/signed_char.c --out library.so
}

read_contests() {
  local digest
  digest=$(grep ^Digest sources.txt)
  expect 0 "$digest" standings sources.db
  expect 0 '' report sources.db --out report.html
  expect 2 'Run this command on a machine with' verify sources.db
  expect 1 'a binary for another architecture' check library.so --game rps
  expect 0 '(0 played now)' run --game rps:rounds=200 --bots entries --games 2 --out sources.db
  expect 0 "$digest" verify sources.db
  echo "The other processor's results can be read and continued."
}

mkdir -p "$folder"
cd "$folder"
export XDG_CACHE_HOME=$PWD/cache
"$1_contests"
