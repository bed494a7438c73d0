"""What the manual says to type works as written."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bj_tui.game.rules import Rules
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.settings import Settings
from tests.support.context import new_context
from tests.support.terminal import PROGRAM

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize(
    "page", [name for name in PAGES if "\n    bj-tui" in PAGES[name].read_text("utf-8")]
)
def test_commands(cli, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"^    bj-tui\b([^>\n]*)", PAGES[page].read_text("utf-8"), re.MULTILINE):
        shorter = ["--rounds", "1000"] * ("simulate" in line)
        assert cli(*shlex.split(line), *shorter)[::2] == (0, ""), line


@pytest.mark.skipif(
    sys.platform == "win32" and not shutil.which(f"{PROGRAM}.exe"), reason="bj-tui is not installed"
)
def test_the_bot():
    bot = block("scripting.md", "python")
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    said = subprocess.check_output([sys.executable, "-c", bot], env=os.environ | {"PATH": path})
    assert (len(bot.splitlines()), said.split()[:2]) == (10, [b"20", b"rounds,"])


def test_the_config_example(home):
    home.mkdir()
    (home / "config.toml").write_text(block("configuration.md", "toml"), "utf-8")
    assert new_context().preferences.table("local")[1] == Rules(decks=2, blackjack_pays="6:5")


def test_every_key_is_documented():
    for page, keys in (
        ("configuration.md", [*Settings.model_fields, *DEFAULT_KEYS]),
        ("rules.md", Rules.model_fields),
    ):
        assert [key for key in keys if f"`{key}`" not in PAGES[page].read_text("utf-8")] == []


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]+)#?([^)]*)\)", PAGES[page].read_text("utf-8")
    ):
        linked = PAGES[page].parent / target
        assert linked.exists()
        assert not anchor or f"# {anchor}\n" in re.sub(
            r"(?<=\w) ", "-", linked.read_text("utf-8").lower()
        ).replace("?", "")
