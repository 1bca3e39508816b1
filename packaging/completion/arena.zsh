#compdef arena
# Completion of `arena` for zsh. The installation that is being called knows the candidates.

local program=${${(Q)words[1]}/#\~\//$HOME/} result=1
local -a lines candidates
program=${${program:c}:A}
lines=(${(f)"$($program:h/../lib/arena/arena-complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
candidates=(${${lines[2,-1]%$'\t'}/$'\t'/:})

compset -P 1 '--*='
_describe arena candidates && result=0
case ${lines[1]-files} in
  files) _files && result=0 ;;
  folders) _files -/ && result=0 ;;
esac
return result
