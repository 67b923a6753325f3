# The program writes its own completions, so they cannot fall behind it.
maze completions fish | source
