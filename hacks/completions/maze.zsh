#compdef maze
# The program writes its own completions, so they cannot fall behind it.
eval "$(maze completions zsh)"
_maze "$@"
