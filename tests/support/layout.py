"""Looks at a screen at every size, for clipped text, overlapping widgets and lost controls.

A tour is drawn in a palette that gives each theme variable a colour of its own. So its snapshots
name their colours, and one tour shows whether every word can be read in every theme.
"""

from itertools import combinations, groupby
from typing import get_args
from unittest.mock import patch

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from textual.color import Color
from textual.geometry import Region
from textual.scrollbar import ScrollBar, ScrollBarCorner
from textual.widgets import Button, DataTable, Input, OptionList, Select, Switch, Tab
from textual.widgets._footer import FooterKey
from textual.widgets._toast import Toast, ToastHolder, ToastRack

from bj_tui.game.rules import Rules
from bj_tui.services.strategy import Strategy
from bj_tui.settings import ThemeName
from bj_tui.ui import appearance, themes
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.widgets.picture import Picture

SIZES = [(40, 18), (60, 20), (80, 24), (200, 50)]
SNAPSHOT_SIZES = [(40, 18), (80, 24)]
LONG_NAME = "Maximiliano de la Concepción Ruiz"
CONTROLS = (Button, DataTable, FooterKey, Input, OptionList, Select, Switch, Tab)
THEMES = [name for name in themes.PALETTES if name.partition("/")[0] in get_args(ThemeName)]
"""Every theme that a player can choose, with each colour of felt that it has."""

_NAMES = sorted(name for name in themes.colours_of("felt") if not name.startswith("suit-"))
_PROBE = {name: f"#{1 + index:02x}{200 - index:02x}7f" for index, name in enumerate(_NAMES)}
_NAME_OF = {colour: name for name, colour in _PROBE.items()}


class TextSnapshot(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


class Tour:
    """Collects what is wrong with each screen that it is shown, and pictures of it."""

    def __init__(self):
        self.problems, self.pictures, self._inks = [], [], {}

    async def visit(self, player, label, sizes=SIZES):
        """Look at the open screen at each size, beginning with the nearer end of the list."""
        if tuple(player.app.size) == sizes[-1]:
            sizes = sizes[::-1]
        for size in sizes:
            if tuple(player.app.size) != size:
                await player.resize(*size)
            where = f"{label} at {size[0]}x{size[1]}"
            if found := problems_of(player):
                self.problems.append("\n".join([f"{where}:", *found, player.text]))
            if size in SNAPSHOT_SIZES:
                self.pictures.append(f"{where}\n{_picture(player.strips)}")
            for pair in _inks_and_papers(player.strips):
                self._inks.setdefault(pair[:2], f"“{pair[2]}” in {where}")

    def check(self, snapshot=None):
        """Fail on any problem, any word too faint to read, and any change from the snapshot."""
        assert not self.problems, "\n\n".join(self.problems)
        assert not (faint := list(self._faint_words())), "\n".join(faint)
        if snapshot is not None:
            pictures = "\n\n".join(sorted(self.pictures)) + "\n"
            assert pictures == snapshot.use_extension(TextSnapshot)

    def _faint_words(self):
        """WCAG asks for a contrast of 4.5, and 3 will do for a control that is switched off."""
        for (ink, paper), where in self._inks.items():
            if ink not in _PROBE or paper not in _PROBE:
                yield f"{where}: {ink} on {paper} is not a colour of the theme"
                continue
            for theme in THEMES:
                one, other = (themes.colours_of(theme)[name] for name in (ink, paper))
                if theme == "terminal":  # the player chooses its colours, so they need only differ
                    is_clear = one != other or one == "ansi_default"
                else:
                    is_clear = contrast(one, other) >= (3 if paper == "button-off" else 4.5)
                if not is_clear:
                    yield f"{where}: {ink} on {paper} is too faint in {theme}"


@pytest.fixture
def tour(monkeypatch):
    monkeypatch.setitem(themes.PALETTES, "probe", _PROBE)
    monkeypatch.setattr(appearance, "_forced_palette", lambda app: "probe")
    monkeypatch.setenv("LOGNAME", "ana")
    return Tour()


@pytest.fixture
def quick_edges(monkeypatch):
    """Give all tables of three decks or more one chart, since working out each takes seconds."""
    chart = Strategy.chart
    monkeypatch.setattr(
        Strategy, "chart", lambda self, rules: chart(self, rules if rules.decks < 3 else Rules())
    )


def problems_of(player):
    """Return what is wrong with the top screen as it stands."""
    screen = player.app.screen
    shown = {
        widget: geometry
        for widget, geometry in screen._compositor.full_map.items()
        if widget is not screen and widget.visible
        if not isinstance(widget, ToastRack | ToastHolder | ScrollBar | ScrollBarCorner)
    }
    found = []
    for widget, geometry in shown.items():
        if not geometry.region and isinstance(widget, CONTROLS):
            found.append(f"{widget} has no room")
        elif geometry.region:
            found += _cut_off(widget, geometry.region, screen)
            if 0 < geometry.visible_region.width < geometry.region.width:
                found.append(f"{widget} is cut off at its side")
            found += _clipped_text(widget)
    leaves = {
        widget: geometry.visible_region
        for widget, geometry in shown.items()
        if not (widget.displayed_children or isinstance(widget, Toast) or _floats(widget))
    }
    found += [
        f"{one} overlaps {other}"
        for one, other in combinations(leaves, 2)
        if leaves[one] and leaves[other] and leaves[one].overlaps(leaves[other])
    ]
    return found


def _floats(widget):
    return any(node.styles.overlay == "screen" for node in widget.ancestors_with_self)


def _cut_off(widget, region, screen):
    """A widget must lie inside each of its ancestors, except along one that scrolls."""
    if widget.displayed_children and not isinstance(widget, CONTROLS):
        return []
    can_scroll_to = False
    for ancestor in [screen] if _floats(widget) else widget.ancestors[:-1]:
        if not (area := ancestor.region):  # it is invisible, and only arranges its children
            continue
        can_scroll_to |= ancestor.allow_vertical_scroll and ancestor.max_scroll_y > 0
        fits_down = can_scroll_to or (area.y <= region.y and region.bottom <= area.bottom)
        if not (area.x <= region.x and region.right <= area.right and fits_down):
            return [f"{widget} is cut off by {ancestor}"]
    return []


def _clipped_text(widget):
    """Only a name that a player typed may be shortened, in a widget of the class "may-shorten"."""
    if isinstance(widget, Picture):
        return _clipped_drawing(widget)
    if isinstance(widget, DataTable):
        is_too_wide = widget.virtual_size.width > widget.scrollable_content_region.width
        return [f"{widget} is wider than its room"] if is_too_wide else []
    if widget.is_container or widget.is_scrollable or widget.has_class("may-shorten"):
        return []
    visual, (width, height) = widget._render(), widget.size
    if not getattr(visual, "plain", "").strip():
        return []
    if widget.styles.text_wrap == "nowrap":
        fits = visual.get_optimal_width(widget.styles, width) <= width
        fits &= visual.plain.count("\n") < height
    else:
        fits = width and visual.get_height(widget.styles, width) <= height
    return [] if fits else [f"{widget} has no room for “{visual.plain}”"]


def _clipped_drawing(picture):
    """Find words that are drawn past the edge of a picture, or over other words."""
    found, put = [], Canvas.put

    def checked_put(canvas, x, y, text, *inks):
        words = any(map(str.isalnum, text))
        row = canvas.rows[y] if 0 <= y < canvas.height else []
        before = list(row)
        end = put(canvas, x, y, text, *inks)
        if words and not canvas.area.contains_region(Region(x, y, end - x, 1)):
            found.append(f"{picture} has no room for “{text}”")
        elif words and any(cell[0].isalnum() for cell in before[x:end]):
            found.append(f"{picture} draws “{text}” over other words")
        return end

    with patch.object(Canvas, "put", checked_put):
        picture._drawn()
    return found


def _name(colour):
    code = colour.name if colour.triplet is None else colour.triplet.hex
    return _NAME_OF.get(code, code)


def _inks_and_papers(strips):
    for text, style, _control in (segment for strip in strips for segment in strip):
        if any(character.isalnum() or character in "♠♥♦♣" for character in text):
            yield _name(style.color), _name(style.bgcolor), text.strip()


def _picture(strips):
    """Each row, and after it the runs of its colours: a number from the key, and a length."""
    styles, lines = {}, []
    for strip in strips:
        cells = [_colours(segment) for segment in strip for _ in range(segment.cell_length)]
        runs = (f"{styles.setdefault(s, len(styles))}:{len([*run])}" for s, run in groupby(cells))
        lines.append(f"{strip.text} │ {' '.join(runs)}")
    return "\n".join([*lines, "  ".join(f"{number}={style}" for style, number in styles.items())])


def _colours(segment):
    paper = _name(segment.style.bgcolor)
    return f"{_name(segment.style.color)}/{paper}" if segment.text.strip() else paper


def contrast(one, other):
    """Return the contrast of two colours, as WCAG 2 defines it."""

    def luminance(colour):
        shares = Color.parse(colour).normalized
        linear = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return sum(w * s for w, s in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)
