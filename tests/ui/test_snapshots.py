"""What each screen shows, and in what colours. Look over any change, then `make snapshots`."""

from datetime import datetime
from itertools import groupby
from typing import get_args
from unittest.mock import patch

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual.geometry import Region

from bj_tui.settings import ThemeName
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording import numbers
from tests.support.pilot import at_table, run_async
from tests.support.tables import play_rounds, sit

TWELVE = "8 9 7 A 8 9 7 5 8 8 2 3 T 4 9 9 2 3 4 5 7 7 2 3 4 5 T T"
SPLITS = "left 4 right right 2 enter i i i p p p s s s s p p p s s s s p p p s"
SIDE_BETS = {"table": "side-bets"}

TABLES = {
    "betting": ("", "3 3 4 1 left 2", {}),
    "split": ("8 K 8 6 3 T 7", "3 enter p d a", {}),
    "even money": ("A A K 5", "enter", {}),
    "three spots": ("T 9 8 A T 9 8 5", "* enter i", {}),
    "blackjack": ("Ad Kc Qh 7s", "4 enter", {}),
    "ten cards": ("A T A 6 A A A A 6 A 2 2", "enter h h h h h h h h", {}),
    "twelve hands": (TWELVE, SPLITS, {}),
    "twelve results": (TWELVE, f"{SPLITS} s s s", {}),
    "full table": ("T 8 9 5 A Q 4 8 7 6 6 T 2 3 9 T T", "c k enter", {"computers": 4}),
    "correction": ("T T 6 9", "c enter s", {}),
    "side": ("", "3 right 3 j 2 j 1 enter", SIDE_BETS),
    "pays": ("", "j left", SIDE_BETS),
    "paid": ("8h Kd 3c Ad 8s Kd 4d 7c", "3 * j 2 j 2 j 2 enter enter y s s s", SIDE_BETS),
    "early": ("T 9 7 T 6 5 8 7", "* enter", {"rules": [("surrender", "early")]}),
    "stand-in": ("T T T 9", "k w", {}),
}
# A word that starts with @ is chosen from the menu, and one with + from the drills.
PAGES = (
    *("?", "m", "ctrl+p", "b", "@sessions", "@sessions r", "@sessions d", "@new_game", "@tables"),
    *("@tables e", "@settings", "g", "g i", "l enter", "v", "v 2", "v 3", "v 3 f enter", "t"),
    *("t +strategy", "t +true-count", "t +countdown", "@simulate", "@friends"),
)


class Text(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.fixture(autouse=True)
def _one_moment(monkeypatch):
    class Frozen(datetime):
        now = fromtimestamp = staticmethod(lambda *_: datetime(2026, 1, 2, 20, 30))

    monkeypatch.setattr(numbers, "datetime", Frozen)
    monkeypatch.setenv("LOGNAME", "ana")


def whole(player):
    """What is on show, once it is known that no word was drawn past the edge of its picture."""
    put = Canvas.put

    def checked_put(canvas, x, y, text, *inks):
        end = put(canvas, x, y, text, *inks)
        if any(map(str.isalnum, text)):
            assert canvas.area.contains_region(Region(x, y, end - x, 1)), (text, player.text)
        return end

    with patch.object(Canvas, "put", checked_put):
        for each in player.app.screen.query(Picture):
            each.redraw()
    return player.strips


def picture(strips):
    """Each row, and after it the runs of its colours: a number from the key, and a length."""
    styles, lines = {}, []
    for strip in strips:
        cells = [_colours(segment) for segment in strip for _ in range(segment.cell_length)]
        runs = (f"{styles.setdefault(s, len(styles))}:{len([*run])}" for s, run in groupby(cells))
        lines.append(f"{strip.text} │ {' '.join(runs)}")
    return "\n".join([*lines, "  ".join(f"{number}={style}" for style, number in styles.items())])


def _colours(segment):
    paper = segment.style.bgcolor.name
    return f"{segment.style.color.name}/{paper}" if segment.text.strip() else paper


async def tables(size, settings, names=TABLES):
    for name in names:
        cards, keys, options = TABLES[name]
        plain = {"coach": False, "count": False}
        async with at_table(cards, size, name, settings | plain, **options) as player:
            await player.press(keys)
            strips = whole(player)
        yield strips


async def pages(settings, routes=PAGES):
    play_rounds(sit(), 40)
    async with at_table(settings=settings) as player:
        for route in routes:
            for step in route.split():
                if step[0] == "@":
                    await player.open(step[1:])
                elif step[0] == "+":
                    await player.choose("#drills", step[1:])
                else:
                    await player.press(step)
            yield whole(player)
            await player.app.run_action("table")
            await player.settle()


@pytest.mark.parametrize(
    ("size", "language"),
    [((80, 24), "en"), ((120, 36), "en"), ((80, 24), "es")],
    ids=["80x24", "120x36", "es"],
)
@run_async
async def test_the_table(snapshot, size, language):
    pictures = [picture(strips) async for strips in tables(size, {"language": language})]
    assert "\n\n".join(pictures) + "\n" == snapshot.use_extension(Text)
    assert "…" not in "".join(pictures)


@pytest.mark.parametrize("language", ["en", "es"])
@run_async
async def test_the_other_screens(snapshot, language):
    pictures = [picture(strips) async for strips in pages({"language": language})]
    assert "\n\n".join(pictures) + "\n" == snapshot.use_extension(Text)


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        shares = (part / 255 for part in colour.get_truecolor())
        linear = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return sum(w * s for w, s in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", get_args(ThemeName))
@run_async
async def test_every_word_can_be_read_in_every_theme(theme):
    """WCAG's 4.5, and 3 for a move that is not open. A terminal's colours need only differ."""
    settings, faint = {"theme": theme, "four_colour_suits": True}, set()
    some_tables = ("betting", "split", "blackjack", "full table", "correction", "pays")
    some_pages = ("m", "ctrl+p", "@sessions r", "@new_game", "@settings", "g", "v", "v 2", "v 3")
    screens = [strips async for strips in pages(settings, some_pages)]
    screens += [strips async for strips in tables((120, 36), settings, some_tables)]
    for text, style, _ in (segment for strips in screens for strip in strips for segment in strip):
        if not any(character.isalnum() or character in "♠♥♦♣" for character in text):
            continue
        if theme == "terminal":
            is_clear = style.color.is_default or style.color.number != style.bgcolor.number
        else:
            is_move = any(
                move in text for move in ("Hit", "Stand", "Double", "Split", "Surrender", "Deal")
            )
            is_clear = contrast(style.color, style.bgcolor) >= (3 if is_move else 4.5)
        if not is_clear:
            faint.add(f"{text.strip()}: {style}")
    assert not faint
