# Completion of `arena` for fish. The installation that is being called knows the candidates.

function __arena_lines
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program (command -s -- (string replace -r '^~/' $HOME/ -- $words[1]))
    or return
    set -l completer (dirname (realpath -- $program))/../lib/arena/arena-complete
    test -x $completer; and $completer $words[2..] "$typed"
end

function __arena_candidates
    set -l flag (commandline -ct | string match -r -- '^--[^=]*=')
    for line in (__arena_lines)[2..]
        printf '%s\n' "$flag$line"
    end
end

complete -c arena --no-files -a '(__arena_candidates)'
complete -c arena --force-files -n 'not contains -- nothing (__arena_lines)[1]'
