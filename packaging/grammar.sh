#!/usr/bin/env bash
# grammar.sh [EMULATOR...] PROGRAM prints the --help of the program and of each command as one table.
#
#   command  "arena" for the program itself
#   kind     purpose, usage, command, operand, flag, or note (a line of the closing text)
#   name     of a command, an operand or a flag
#   value    what an operand or a flag takes, such as GAME
#   text
#
# Tabs divide the fields, and "-" stands for an empty one.
set -euo pipefail
readonly program=("$@")

rows_of() {
  awk -v OFS='\t' -v command="$1" '
    function row(kind, name, value, text) { print command, kind, name, value, text }

    # CLI11 starts a description after column 30, or on the next line if the name is too long.
    function entry(  head, text, words) {
      if (substr($0, 30, 1) == " ") {
        head = substr($0, 1, 30)
      } else {
        head = $0
        getline
      }
      text = substr($0, 31)
      if (split(head, words, " ") == 1 || list == "operand") {
        words[2] = list == "operand" ? words[1] : "-"
      }
      sub(/^-.,/, "", words[1])
      row(list, words[1], words[2], text)
    }

    NR == 1 { row("purpose", "-", "-", $0); next }
    closing { row("note", "-", "-", $0); next }
    /^Usage: / { row("usage", "-", "-", substr($0, 8)); next }
    /^Positionals:$/ { list = "operand"; next }
    /^Options:$/ { list = "flag"; next }
    /^Subcommands:$/ { list = "command"; next }
    /^  / { entry(); next }
    /./ { closing = 1; row("note", "-", "-", $0) }'
}

overview=$("${program[@]}" --help | rows_of arena)
echo "$overview"
while IFS=$'\t' read -r _ kind name _; do
  if [[ $kind == command ]]; then "${program[@]}" "$name" --help | rows_of "$name"; fi
done <<<"$overview"
