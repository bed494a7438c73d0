"""One module for each command. Each has a `run(context, arguments)` function."""
