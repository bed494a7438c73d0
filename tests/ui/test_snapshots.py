"""What each screen shows. Look over any change, then `make snapshots`."""

from datetime import datetime

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from bj_tui.ui.art.canvas import Canvas
from bj_tui.wording import numbers
from tests.support.pilot import at_table, run_async
from tests.support.tables import play_rounds, sit

TWELVE = "8 9 7 A 8 9 7 5 8 8 2 3 T 4 9 9 2 3 4 5 7 7 2 3 4 5 T T"
SPLITS = "left 4 right right 2 enter i i i p p p s s s s p p p s s s s p p p s"

TABLES = {
    "betting": ("", "3 3 4 1 left 2", {}),
    "split": ("8 K 8 6 3 T 7", "3 enter p d", {}),
    "even money": ("A A K 5", "enter", {}),
    "ten cards": ("A T A 6 A A A A 6 A 2 2", "enter h h h h h h h h", {}),
    "twelve hands": (TWELVE, SPLITS, {}),
    "twelve results": (TWELVE, f"{SPLITS} s s s", {}),
    "full table": ("T 8 9 5 A Q 4 8 7 6 6 T 2 3 9 T T", "c k enter", {"computers": 4}),
    "correction": ("T T 6 9", "c enter s", {}),
}
PAGES = {
    "help": "question_mark",
    "menu": "m",
    "palette": "ctrl+p",
    "sessions": "m enter",
    "rename": "m enter r",
    "new session": "m enter n down down",
    "tables": "m down enter",
    "house rules": "m down enter e",
    "settings": "m down down enter",
    "chart": "g",
    "index plays": "g i",
    "lesson": "l enter",
    "overview": "v",
    "leaks": "v 2",
    "history": "v 3",
    "replay": "v 3 f enter",
    "train": "t",
    "flash card": "t enter",
    "tray": "t down down down enter",
    "countdown": "t down enter",
    "simulate": "t end enter",
    "forecast": "t end enter end enter 1 enter up left left left left s",
}


class Text(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.fixture(autouse=True)
def _one_moment(monkeypatch):
    class Frozen(datetime):
        now = fromtimestamp = staticmethod(lambda *_: datetime(2026, 1, 2, 20, 30))

    monkeypatch.setattr(numbers, "datetime", Frozen)


@pytest.fixture
def cut_off(monkeypatch):
    """Words that were drawn past the edge of their widget."""
    found, put = [], Canvas.put

    def checked_put(canvas, x, y, text, *inks):
        end = put(canvas, x, y, text, *inks)
        if text.strip() and (x < 0 or end > canvas.width):
            found.append(text)
        return end

    monkeypatch.setattr(Canvas, "put", checked_put)
    return found


async def at_rest(player):
    await player.odds_done()
    await player.long_work_done()
    return player.text


@pytest.mark.parametrize(
    ("size", "language"),
    [((80, 24), "en"), ((120, 36), "en"), ((80, 24), "es")],
    ids=["80x24", "120x36", "es"],
)
@run_async
async def test_the_table(snapshot, cut_off, size, language):
    pictures = []
    for name, (cards, keys, options) in TABLES.items():
        settings = {"language": language, "coach": False, "count": False}
        async with at_table(cards, size, name, settings, **options) as player:
            await player.press(keys)
            pictures.append(await at_rest(player))
    assert "\n\n".join(pictures) + "\n" == snapshot.use_extension(Text)
    assert not cut_off
    assert "…" not in "".join(pictures)


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_the_other_screens(snapshot, cut_off, language):
    play_rounds(sit(), 40)
    pictures = []
    async with at_table(settings={"language": language}) as player:
        for keys in PAGES.values():
            for key in keys.split():
                await player.press(key)
                await player.long_work_done()
            pictures.append(await at_rest(player))
            player.app.back_to_table()
    assert "\n\n".join(pictures) + "\n" == snapshot.use_extension(Text)
    assert not cut_off
    assert "…" not in "".join(pictures)
