"""What a test needs of the system that it runs on."""

import os
import shutil
import sys

import pytest


def posix_only(what):
    """Return a mark that skips a test on Windows, and says what it lacks there."""
    return pytest.mark.skipif(sys.platform == "win32", reason=f"needs POSIX: {what}")


def needed(program):
    """Return a program's path. Without it a test skips, except in CI, which installs it."""
    path = shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not path:
        (pytest.fail if os.environ.get("BJ_TUI_NO_SKIPS") else pytest.skip)(f"no {program} here")
    return path
