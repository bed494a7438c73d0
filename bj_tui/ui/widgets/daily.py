"""The result of a daily challenge: the score and calendar on a felt, and a row for each miss."""

from dataclasses import dataclass
from datetime import date, timedelta

from textual.binding import Binding
from textual.geometry import Region
from textual.message import Message

from bj_tui.game.daily import ROUNDS
from bj_tui.services.daily import Miss, Score
from bj_tui.ui.art.banner import draw_banner, lettered
from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.art.cards import cards_in_a_line, draw_fan, fan_within
from bj_tui.ui.art.marks import mark_spans
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording import daily as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import day_and_month, number
from bj_tui.wording.play import action_name

_SMALL_SCORE = 19  # columns that "20/20" takes in the smallest of the large letters
_MARKS_WIDTH = 2 * ROUNDS - 1
_WEEK_LABEL, _DAY = 6, 4  # columns
_CALENDAR_WIDTH = _WEEK_LABEL + 7 * _DAY
_PAGE_WIDTH, _VAST_PAGE_WIDTH = 96, 120  # of what lies on the felt
_ONE_LINE_WIDTH = 76  # from which a miss fits on one line


class DailyResult(Picture):
    """The score in large figures, each round's mark, the streak, and a calendar of scores."""

    def __init__(self, score: Score, today: date) -> None:
        super().__init__(id="result")
        self._score, self._today = score, today

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, "felt")
        if canvas.width < _MARKS_WIDTH + _CALENDAR_WIDTH + 6:
            self._draw_stacked(canvas)
        else:
            self._draw_side_by_side(canvas)

    def _draw_stacked(self, canvas: Canvas) -> None:
        left = (canvas.width - _MARKS_WIDTH + 1) // 2
        margin, gap = int(canvas.height >= 9), int(canvas.height >= 12)
        figures = Region(left, margin, _SMALL_SCORE, 3)
        draw_banner(canvas, figures, self._text, "accent", grand=False)
        day: Span = (day_and_month(self._score.day), "foreground")
        for y, span in enumerate((day, *self._streak()), start=margin):
            canvas.spans(left + _SMALL_SCORE + 2, y, [span])
        self._draw_marks(canvas, left, figures.bottom + gap, step=2)
        top = figures.bottom + 1 + 2 * gap
        self._draw_calendar(canvas, left + 1, top, rows=canvas.height - top - margin)

    def _draw_side_by_side(self, canvas: Canvas) -> None:
        scale = 2 if canvas.width >= _VAST_PAGE_WIDTH and canvas.height >= 15 else 1
        width = min(canvas.width - 4, _VAST_PAGE_WIDTH if scale == 2 else _PAGE_WIDTH)
        left, rows = (canvas.width - width) // 2, 5 * scale + 2
        top = (canvas.height - rows) // 2
        lines = lettered(self._text)
        indent = scale * (_SMALL_SCORE - len(lines[0]))
        for y in range(5 * scale):
            row = "".join(("█" if dot == "#" else " ") * 2 * scale for dot in lines[y // scale])
            canvas.put(left + indent, top + y, row, "accent")
        self._draw_marks(canvas, left, top + rows - 1, step=2 * scale)
        x, (streak, best) = left + width - _CALENDAR_WIDTH, self._streak()
        canvas.spans(x, top, [streak])
        canvas.right(x + _CALENDAR_WIDTH, top, best)
        self._draw_calendar(canvas, x, top + 2, rows=rows - 2, step=scale)

    @property
    def _text(self) -> str:
        return f"{self._score.right}/{ROUNDS}"

    def _streak(self) -> tuple[Span, Span]:
        best = _("Best: {count}").format(count=number(self._score.best_streak))
        return (words.days_in_a_row(self._score.streak), "bold accent"), (best, "felt-muted")

    def _draw_marks(self, canvas: Canvas, x: int, y: int, step: int) -> None:
        for index, (sign, ink) in enumerate(mark_spans(self._score.marks)):
            canvas.put(x + step * index, y, sign, ink)

    def _draw_calendar(self, canvas: Canvas, x: int, y: int, rows: int, step: int = 1) -> None:
        """Draw the names of the days and as many weeks as fit, ending with the challenge's own."""
        edges = [x + _WEEK_LABEL + _DAY * (weekday + 1) for weekday in range(7)]
        for edge, name in zip(edges, _("Mo Tu We Th Fr Sa Su").split(), strict=True):
            canvas.right(edge, y, (name, "felt-muted"))
        weeks, day = (rows - 1) // step, self._score.day
        for week in range(weeks):
            monday = day - timedelta(day.weekday(), weeks=weeks - 1 - week)
            row = y + step * (week + 1)
            canvas.right(x + _WEEK_LABEL, row, (day_and_month(monday, brief=True), "felt-muted"))
            for weekday, edge in enumerate(edges):
                canvas.right(edge, row, self._calendar_entry(monday + timedelta(weekday)))

    def _calendar_entry(self, day: date) -> Span:
        right = self._score.calendar.get(day)
        if right is None:
            return "·" if day <= self._today else "", "felt-muted"
        if day == self._score.day:
            return f"{right:2}", "bold on-chosen", "chosen"
        return str(right), "bold accent" if right == ROUNDS else "foreground"


class MissRow(Picture, can_focus=True):
    """A hand that was missed, as cards, with the right move. A click or Enter asks why."""

    BINDINGS = [Binding("enter,space", "press", show=False)]

    @dataclass
    class Pressed(Message):
        miss: Miss

    def __init__(self, miss: Miss, most_cards: int) -> None:
        """`most_cards` is the size of the longest hand in the list, so that its rows line up."""
        super().__init__()
        self._miss, self._most_cards = miss, most_cards

    def on_click(self) -> None:
        self.action_press()

    def action_press(self) -> None:
        self.post_message(self.Pressed(self._miss))

    def draw(self, canvas: Canvas) -> None:
        miss, advice = self._miss, self._miss.advice
        round: Span = (_("Round {number}").format(number=miss.round), "muted")
        move: Span = (action_name(advice.best, advice.position), "bold success")
        done: Span = (words.what_was_done(miss), "muted")
        why, right = self._link(f"{_('Why?')} ▶"), canvas.width - 1
        if canvas.width < _ONE_LINE_WIDTH:
            self._draw_cards(canvas, Region(0, 0, right - width_of([move]) - 1, 1))
            canvas.right(right, 0, move)
            canvas.spans(0, 1, [round, (" · ", "muted"), done])
            if width_of([round, done, why]) + 4 > right:
                why = self._link("▶")
            canvas.right(right, 1, why)
            return
        rows = max(canvas.height - 1, 1)
        y, words_at = rows // 2, right - 38 - canvas.width // 20
        canvas.spans(0, y, [round])
        self._draw_cards(canvas, Region(10, 0, words_at - 11, rows))
        canvas.spans(words_at, y, [move])
        canvas.spans(words_at + 13, y, [done])
        canvas.right(right, y, why)

    def _link(self, text: str) -> Span:
        return (text, "bold on-chosen", "chosen") if self.has_focus else (text, "accent")

    def _draw_cards(self, canvas: Canvas, area: Region) -> None:
        """Draw the hand against the up card: as pictures if there is room, and else as text."""
        position, against = self._miss.advice.position, f" {_('against')} "
        cards, up, y = position.hand.cards, position.dealer[:1], area.height // 2
        room = area.width - len(against)
        if fan := fan_within(room - 1, area.height, self._most_cards + 1):
            x = area.x + min(fan.width(self._most_cards), room - fan.size.width)
            draw_fan(canvas, area.x, 0, cards, fan)
            draw_fan(canvas, canvas.put(x, y, against, "muted"), 0, up, fan)
            return
        hand = cards_in_a_line(cards, room - 3)
        canvas.spans(area.x, y, hand)
        column = min(4 * self._most_cards - 1, room - 3) if canvas.width >= _ONE_LINE_WIDTH else 0
        x = area.x + max(width_of(hand), column)
        canvas.spans(canvas.put(x, y, against, "muted"), y, cards_in_a_line(up, 3))

    def _circumstances(self) -> object:
        return super()._circumstances(), self.has_focus
