"""What the environment says of the terminal, put right before Textual and Rich read it."""

import os
import sys
from contextlib import suppress

if sys.platform != "win32":
    import curses

# These have 256 colours or more, but a server's terminfo often does not know them.
_COLOURFUL = ("alacritty", "ghostty", "foot", "wezterm", "kitty", "contour", "rio", "direct")


def correct_environment() -> None:
    """Change the variables that would mislead Textual about the window's size or colours."""
    # An exported size would win over the window's own, for ever.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    if os.environ.get("NO_COLOR") == "":  # no-color.org: only when it is not empty
        del os.environ["NO_COLOR"]
    # SSH does not forward COLORTERM, and Rich then goes by how the name ends.
    name = os.environ.get("TERM", "")
    if not name.endswith("256color") and _has_256_colours(name):
        os.environ["TERM"] = "xterm-256color"


def is_remote() -> bool:
    """Return whether the player is connected over SSH."""
    return "SSH_CONNECTION" in os.environ or "SSH_TTY" in os.environ


def _has_256_colours(name: str) -> bool:
    if any(part in _COLOURFUL for part in name.split("-")):
        return True
    if sys.platform != "win32":
        with suppress(curses.error):
            curses.setupterm(name)
            return curses.tigetnum("colors") >= 256
    return False
