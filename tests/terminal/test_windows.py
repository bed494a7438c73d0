"""The driver for Windows, in a console of its own."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.terminal import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")


def run_in_a_console(folder):
    subprocess.run(
        [sys.executable, "-m", "tests.support.console", folder / "report.json"],
        cwd=Path(__file__).parents[2],
        creationflags=subprocess.CREATE_NO_WINDOW,
        timeout=PATIENCE,
        check=True,
    )
    return json.loads((folder / "report.json").read_text())


def test_input_goes_through_the_keyboard_and_settings_apply_at_once(tmp_path):
    report = run_in_a_console(tmp_path)
    as_sequences = ["H", "left", "MouseDown", "playing_card_ace_of_spades"]
    as_key_codes = ["left", "ctrl+right", "z"]  # Textual takes Alt+F for Ctrl+Right
    assert report["heard"] == [*as_sequences, *as_key_codes, "escape", "Paste"]
    hover, drags, suit = r"\?1003[hl]", r"\?1002h", "<.>"
    sent = re.findall(f"{hover}|{drags}|{suit}", report["sent"])
    assert sent == ["?1003h", "<s>", "?1003l", "?1002h", "<♠>", *["?1003l"] * (len(sent) - 5)]
    assert sent[-1] == "?1003l"
    assert "\x1b[>" not in report["sent"]  # the kitty protocol stays off


def test_with_no_console_to_read_the_game_exits(home):
    # Windows says that NUL is a terminal, so the game opens its full screen.
    game = subprocess.run(
        [sys.executable, "-m", "bj_tui"],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        timeout=PATIENCE,
    )
    assert (game.returncode, (home / "crash.log").exists()) == (1, False)
