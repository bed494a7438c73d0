import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import words
from tests.support.terminal import Terminal, needs_pty


@needs_pty
def test_the_wheel_runs_outside_the_checkout_with_its_styles_and_spanish(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    monkeypatch.chdir(tmp_path / "site")
    with Terminal("-m", "bj_tui", "--lang", "es", program=sys.executable) as terminal:
        terminal.see(words.TABLE_IS_UP_IN_SPANISH).see(words.DEAL_IN_SPANISH)
    assert (tmp_path / "site/bj_tui/styles/table.tcss").exists()
