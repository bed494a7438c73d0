"""Review's pictures: the overview, the map of leaks, and a line of history."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region

from bj_tui.game.hand import Hand
from bj_tui.odds.chart import Cell
from bj_tui.services.review import Course, Listed, Overview, costliest, merged
from bj_tui.storage.grades import CellRecord
from bj_tui.ui.art.canvas import Canvas, Span, clipped
from bj_tui.ui.art.cards import cards_as_text
from bj_tui.ui.art.grids import Face, draw_grids, grids_top
from bj_tui.ui.art.hands import money_ink
from bj_tui.ui.art.plots import Plot, bar
from bj_tui.wording import review as words
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import moment, money, number

_UNPLAYED: Face = ("·", "faint", "panel")
_RIGHT: Face = ("+", "black", "double")
_SLIPS: Face = ("!", "black", "stand")
_WRONG: Face = ("x", "black", "surrender")


def draw_overview(canvas: Canvas, overview: Overview, course: Course) -> None:
    figures, lines = words.figures(overview), words.accuracy(overview.totals)
    lower = canvas.height - len(figures) - len(lines) - 2
    _draw_course(canvas, Region(1, 1, canvas.width - 3, lower - 2), course)
    left = max((canvas.width - 96) // 2, 2)
    for y, (label, value) in enumerate(figures, start=lower):
        is_net = y == lower + len(figures) - 1
        canvas.put(left, y, label, "text bold" if is_net else "muted")
        canvas.right(
            left + 24, y, (value, f"{money_ink(overview.totals.net)} bold" if is_net else "text")
        )
    x, right = left + 29, canvas.width - left
    canvas.put(x, lower, _("Where the result came from"), "accent bold")
    parts = words.parts(overview)
    largest, reach = max(abs(cents) for _name, cents in parts) or 1, (right - x - 34) // 2
    for y, (name, cents) in enumerate(parts, start=lower + 1):
        canvas.put(x, y, name)
        length, axis = bar(abs(cents) / largest, reach), x + 21 + reach
        canvas.put(axis + 1 if cents > 0 else axis - len(length), y, length, money_ink(cents))
        canvas.put(axis, y, "│", "faint")
        canvas.right(right, y, (money(cents, signed=True), money_ink(cents)))
    canvas.paragraph(x, lower + 5, right - x, words.luck(overview), "text bold")
    for y, line in enumerate(lines, start=lower + len(figures) + 1):
        canvas.put(left, y, line, "muted")


def _draw_course(canvas: Canvas, area: Region, course: Course) -> None:
    points, start = course.points, course.points[0]
    title = _("Bankroll") if course.is_bankroll else _("Result")
    canvas.put(area.x + 1, area.y, title, "accent bold")
    if course.rebuys:
        canvas.right(area.right, area.y, ("▲ ", "accent"), (_("rebuy"), "muted"))
    ticks = (min(points), max(points), start)
    plot = Plot(canvas, area.shrink((1, 1, 1, 1)), ticks, lambda cents: money(round(cents)))
    plot.rule(start)
    width, rounds = plot.area.width, len(points) - 1

    def at(time: float) -> float:
        before = min(int(time), rounds - 1)
        return points[before] + (time - before) * (points[before + 1] - points[before])

    for x in range(width):  # each column spans all that its rounds reached, so no swing is lost
        start_at, end_at = x * rounds / width, (x + 1) * rounds / width
        stretch = [at(start_at), *points[ceil(start_at) : ceil(end_at)], at(end_at)]
        plot.column(x, min(stretch), max(stretch), "good" if stretch[-1] >= start else "bad")
    canvas.put(plot.area.x, plot.area.bottom, "0", "muted")
    canvas.right(plot.area.right, plot.area.bottom, (number(rounds), "muted"))
    for x in {index * width // rounds for index in course.rebuys}:
        canvas.put(plot.area.x + x, plot.area.bottom, "▲", "accent")


def draw_leaks(canvas: Canvas, records: Sequence[CellRecord]) -> None:
    by_cell = {record.cell: record for record in merged(records)}

    def face(cell: Cell) -> Face:
        if (record := by_cell.get(cell)) is None:
            return _UNPLAYED
        return (
            _RIGHT
            if not record.mistakes
            else _SLIPS
            if 2 * record.mistakes < record.decisions
            else _WRONG
        )

    top = grids_top(canvas, 1)
    room = draw_grids(canvas, top, face)
    key: list[Span] = []
    names = (_("always right"), _("some slips"), _("wrong half the time or more"), _("not met"))
    for (mark, ink, paper), name in zip((_RIGHT, _SLIPS, _WRONG, _UNPLAYED), names, strict=True):
        key += [(f"{mark} ", ink, paper), (f" {name}  ", "muted")]
    canvas.centre(min(top + 21, canvas.height - 1), *key)
    canvas.put(room.x, room.y, _("What cost most"), "accent bold")
    leaks = costliest(records)[:5]
    for y, record in enumerate(leaks, start=room.y + 1):
        situation, tally, cost = words.leak(record)
        canvas.put(room.x, y, situation)
        canvas.put(room.x + 17, y, tally, "muted")
        canvas.right(room.right, y, (cost, "bad"))
    if not leaks:
        canvas.put(room.x, room.y + 1, _("No mistakes so far."), "good")


def draw_round(canvas: Canvas, y: int, listed: Listed, *, named: bool, four_colours: bool) -> None:
    (entry, round, position), totals = listed
    wide = canvas.width >= 110
    canvas.put(3, y, clipped(entry.name, 10) * named)
    x = 3 + 10 * named
    canvas.right(x + 6, y, (str(round.number), "muted"))
    x += 8
    if wide:
        canvas.put(x, y, moment(round.settled.ended_at.timestamp()), "muted")
        x += 18
    edge = canvas.width - 28
    canvas.right(edge + 9, y, (money(totals.net, signed=True), f"{money_ink(totals.net)} bold"))
    if totals.mistakes:
        slips = ngettext("{count} mistake", "{count} mistakes", totals.mistakes)
        canvas.put(edge + 12, y, f"✗ {slips.format(count=totals.mistakes)}", "accent")
    elif any(hand.insurance for hand in position.own_hands):
        canvas.put(edge + 14, y, _("insured"), "muted")
    middle = x + min((edge - x) * 3 // 5, 36)
    canvas.spans(x, y, _hands_as_text(position.own_hands, four_colours, middle - x - 1))
    dealer = cards_as_text(position.dealer, four_colours, edge - middle - 3)
    canvas.spans(middle, y, [(f"{_('v')} ", "muted"), *dealer])


def _hands_as_text(hands: Sequence[Hand], four_colours: bool, width: int) -> list[Span]:
    """All with suits, or all without, or else by their totals."""
    marks = ["×2 " * hand.doubled + "| " * (hand is not hands[-1]) for hand in hands]
    cards = [card for hand in hands for card in hand.cards]
    faces = cards_as_text(cards, four_colours, width - len("".join(marks)))
    if not faces[0][0].endswith(" "):
        return [(clipped(" | ".join(str(hand.total.points) for hand in hands), width), "text")]
    spans: list[Span] = []
    for hand, mark in zip(hands, marks, strict=True):
        spans += [*faces[: len(hand.cards)], (mark, "muted")]
        faces = faces[len(hand.cards) :]
    return spans
