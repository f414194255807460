#!/bin/sh
# Plays five scripted games against each Python program in a folder, and prints one table.
# usage: grade.sh FOLDER

# Prints each result that the last lines of a transcript announce.
announced() {
  end=$(printf '%s\n' "$1" | tail -n 3)
  echo "$end" | grep -Eiq '\bX\W+(has )?(wins|won|is the winner)\b' && echo x
  echo "$end" | grep -Eiq '\bO\W+(has )?(wins|won|is the winner)\b' && echo o
  echo "$end" | grep -Eiq '\b(draw|tie)\b' && echo draw
}

# Prints "ok", or what is wrong with one game.
# usage: grade PROGRAM MOVES RESULT
grade() {
  transcript=$(echo "$2" | tr ' ' '\n' | timeout 10 python3 "$1" 2> /dev/null)
  verdict=$(printf '%s\n' "$transcript" | boardstate replay --from-boards --find --quiet --expect "$3" 2>&1)
  case $? in
    0) [ "$(announced "$transcript")" = "$3" ] && echo ok || echo announcement ;;
    1) echo result ;;
    *) printf '%s\n' "$verdict" | sed -n 's/^boardstate.*\[\(.*\)\]$/\1/p' | head -n 1 ;;
  esac
}

row() { printf '%-16s%-14s%-14s%-14s%-14s%s\n' "$@"; }

row program x-wins o-wins draw last-cell taken-cell
for program in "$1"/*.py; do
  row "$(basename "$program")" \
    "$(grade "$program" '1 4 2 5 3' x)" \
    "$(grade "$program" '1 3 2 5 9 7' o)" \
    "$(grade "$program" '1 2 3 5 4 6 8 7 9' draw)" \
    "$(grade "$program" '1 2 3 4 5 6 8 7 9' x)" \
    "$(grade "$program" '1 1 4 2 5 3' x)"
done
