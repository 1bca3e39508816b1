# Completion of `arena` for bash. The installation that is being called knows the candidates.
# shellcheck shell=bash

_arena() {
  local program word words=() lines
  program=$(readlink -f -- "$(type -P -- "${1/#\~\//$HOME/}")") || return
  # Bash has split the line at each = and : as well.
  for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
    if ((${#words[@]} > 0)) && [[ $word == [=:] || ${words[-1]} == *[=:] ]]; then
      words[-1]+=$word
    else
      words+=("$word")
    fi
  done
  # The cursor may be inside the last word.
  [[ ${words[-1]} == *[=:]* ]] || words[-1]=$2
  mapfile -t lines < <("${program%/*}/../lib/arena/arena-complete" "${words[@]}" 2>/dev/null)

  COMPREPLY=("${lines[@]:1}")
  COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
  case ${lines[0]-files} in
    folders) compopt -o dirnames ;;
    files)
      # Bash's own completion knows about quotes, but only steps in if there is no candidate.
      compopt -o default -o filenames
      ((${#COMPREPLY[@]} == 0)) || mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
      ;;
  esac
}

complete -F _arena arena
