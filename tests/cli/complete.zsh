# Types a command line and a tab into an interactive zsh, and prints the line that results.
# The completions are in ./_boardstate.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload -U compinit; compinit -u -D'
zpty -w shell 'show() { print -r -- "<<$BUFFER"">>" }; zle -N show; bindkey "^T" show'
zpty -w -n shell "$1"$'\t\C-T'
zpty -r shell screen '*<<boardstate*>>*'
zpty -d shell
line=${screen##*<<}
print -r -- ${${line%%>>*}% }
