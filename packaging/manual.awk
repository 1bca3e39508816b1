# Turns the table of grammar.sh into the man page. The variable `version` names the release.

function replaced(text, old, new,  at, done) {
  while ((at = index(text, old)) > 0) {
    done = done substr(text, 1, at - 1) new
    text = substr(text, at + length(old))
  }
  return done text
}

# What can be copied from the page and typed.
function literal(text) {
  return "\\&" replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq")
}

function prose(text) {
  text = literal(text)
  while (match(text, /`[^`]+`/)) {
    text = substr(text, 1, RSTART - 1) "\\fB" substr(text, RSTART + 1, RLENGTH - 2) "\\fR" \
           substr(text, RSTART + RLENGTH)
  }
  return text
}

function item(name, value, text) {
  return ".TP\n" (name == value ? "" : "\\fB" literal(name) "\\fR ") \
         (value == "-" ? "" : "\\fI" literal(value) "\\fR") "\n" prose(text) "\n"
}

# An example's remark goes above it as a comment, so that a terminal of 80 columns holds both.
function note(text,  remark) {
  if (text == "") return ".PP\n"
  if (text !~ /^  /) return (text ~ /^Examples?:$/ ? ".PP\n" : "") prose(text) "\n"
  text = substr(text, 3)
  if (match(text, /  +/)) {
    remark = substr(text, RSTART + RLENGTH)
    text = substr(text, 1, RSTART - 1)
    remark = prose("# " remark) "\n.br\n"
  }
  return ".RS 4\n" remark "\\fB" literal(text) "\\fR\n.RE\n"
}

BEGIN { FS = "\t" }

$2 == "command" { commands[++command_count] = $3 }
$2 == "purpose" { purpose[$1] = $5 }
$2 == "usage" { usage[$1] = $5 }
$2 == "note" { notes[$1] = notes[$1] note($5) }
$2 == "operand" || $2 == "flag" {
  entry = item($3, $4, $5)
  items[$1, ++item_count[$1]] = entry
  if ($1 != "arena") uses[entry]++
}

# Those that all commands share, or the others.
function print_items(command, shared,  i) {
  for (i = 1; i <= item_count[command]; i++) {
    if ((uses[items[command, i]] == command_count) == shared) printf "%s", items[command, i]
  }
}

END {
  print ".TH ARENA 1 \"\" \"arena " version "\" \"User Commands\"\n.nh\n.ad l"
  print ".SH NAME\n" replaced(purpose["arena"], ": ", " \\- ")
  print ".SH SYNOPSIS"
  for (c = 1; c <= command_count; c++) print (c > 1 ? ".br\n" : "") literal(usage[commands[c]])
  print ".SH DESCRIPTION"
  print "The arena checks bots, plays them against each other in a jail, and ranks them."
  printf "%s", notes["arena"]
  print ".SH OPTIONS"
  print_items("arena", 0)
  print ".PP\nEvery command takes these:"
  print_items(commands[1], 1)
  print ".SH COMMANDS"
  for (c = 1; c <= command_count; c++) {
    print ".SS " literal(usage[commands[c]]) "\n" prose(purpose[commands[c]]) "."
    print_items(commands[c], 0)
    printf "%s", notes[commands[c]]
  }
  print ".SH FILES\nBelow the folder of the installation, such as \\fI/usr\\fR:"
  printf "%s", item("share/doc/arena", "-", "The full manual, from README.md on, and examples")
  printf "%s", item("include/arena", "-", "The headers for bots and games")
  printf "%s", item("lib/arena", "-", "The games, the house bots and the helper programs")
}
