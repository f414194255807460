#!/bin/sh
# A win check with a common mistake: it forgets the anti-diagonal.
while read -r a b c d e f g h i; do
  case " $a$b$c $d$e$f $g$h$i $a$d$g $b$e$h $c$f$i $a$e$i " in
    *111*) echo x ;;
    *222*) echo o ;;
    *0*) echo ongoing ;;
    *) echo draw ;;
  esac
done
