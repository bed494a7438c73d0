"""Casino blackjack in the terminal.

Programs should use the command line and its JSON (docs/scripting.md). Apart from `__version__`,
everything in this package is private and may change in any release.
"""

__version__ = "3.0.0"
