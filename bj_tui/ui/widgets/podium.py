"""The pictures of a finished tournament: the cup with the places, and a plot of the chips."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from textual.geometry import Region, Size

from bj_tui.game.money import Cents
from bj_tui.services.view import Standing, TournamentState
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cup import draw_cup
from bj_tui.ui.art.plots import Axes
from bj_tui.ui.entrant_colours import cup_ink, entrant_ink
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.widgets.picture import Felt, OnFelt
from bj_tui.wording import tournament as words
from bj_tui.wording.language import _, pgettext
from bj_tui.wording.numbers import money

_CUP_BESIDE = 12  # columns
_WIDEST_PLACES = 30
_CUP_ROWS = 13  # at most, with a row beneath it
_LOWEST_PLOT = 4
_HELPED = "*"


class ResultFelt(Felt):
    """The felt under the two pictures. On a phone they need its whole width, so it has no rail."""

    @property
    def top_size(self) -> Size:
        return Size() if self.screen.has_class("-phone") else super().top_size

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, "felt")
        super().draw(canvas)


class Podium(OnFelt):
    """The cup, who won it, and everyone's place. The cup is dim unless the viewer won it."""

    def __init__(self, tournament: TournamentState) -> None:
        super().__init__()
        self._tournament = tournament

    def draw(self, canvas: Canvas) -> None:
        tournament, own = self._tournament, self._tournament.own
        is_beside = canvas.height < len(tournament.standings) + 9
        cup, area = canvas.area.split_vertical(_CUP_BESIDE * is_beside)
        above = [*self._headline(area.width)]
        below = [(self._footnote(), "felt-muted")] if self._footnote() else []
        if len(above + below) + len(tournament.standings) > canvas.height:
            above = above[:1]
        if len(above + below) + len(tournament.standings) < canvas.height - 5 * (not is_beside):
            above.append(("", "foreground"))
        rows = len(above + below) + len(tournament.standings)
        cup_rows = 0 if is_beside else min(canvas.height - rows, _CUP_ROWS)
        top = (canvas.height - rows - cup_rows) // 2
        if not is_beside:
            cup = Region(0, top, canvas.width, cup_rows - 1)
        ink = cup_ink(tournament.level)
        draw_cup(canvas, cup, "felt-faint" if own and own.place > 1 else ink)
        y, middle = top + cup_rows, area.x + area.width // 2
        width = min(area.width, _WIDEST_PLACES)
        for row, line in enumerate(above, start=y):
            canvas.centre(row, line, middle=middle)
        for row, standing in enumerate(tournament.by_place, start=y + len(above)):
            self._draw_place(canvas, Region(middle - width // 2, row, width, 1), standing)
        for line in below:
            canvas.centre(y + rows - 1, line, middle=middle)

    def _headline(self, width: int) -> Iterator[tuple[str, str]]:
        verdict = wrap(steady(words.verdict(self._tournament)), max(width, 1))
        yield from ((shortened(line, width), "bold accent") for line in verdict)
        for line in wrap(_how_it_ended(self._tournament), max(width, 1)):
            yield line, "foreground"

    def _footnote(self) -> str:
        is_anyone_helped = any(each.is_helped for each in self._tournament.standings)
        return f"{_HELPED} {_('with advice')}" if is_anyone_helped else ""

    def _draw_place(self, canvas: Canvas, row: Region, standing: Standing) -> None:
        tournament = self._tournament
        chips = money(standing.chips), "bold foreground"
        if standing.out_in_round is not None:
            chips = pgettext("entrant", "out"), "felt-muted"
        name = shortened(words.entrant_name(tournament, standing), row.width - len(chips[0]) - 4)
        spans = (
            (f"{standing.place} ", "felt-muted"),
            (name, f"bold {entrant_ink(tournament, standing)}"),
            (_HELPED * standing.is_helped, "foreground"),
        )
        canvas.spans(row.x, row.y, spans)
        canvas.right(row.right, row.y, chips)


def _how_it_ended(tournament: TournamentState) -> str:
    """Say by how much the viewer won, or how far behind they finished."""
    own, scoreboard = tournament.own, tournament.scoreboard
    if own is None or not (ahead := words.margin(tournament)):
        return ""
    if own.out_in_round is not None:
        return _("You went out in round {number}.").format(number=own.out_in_round)
    sentence = _("You were {amount} short.")
    if ahead > 0:
        before = scoreboard.history[-2]
        came_from_behind = before[own.entrant] < max(before)
        sentence = _("By {amount}, on the last hand.") if came_from_behind else _("By {amount}.")
    return sentence.format(amount=money(abs(ahead)))


class ChipsPlot(OnFelt):
    """Plots everyone's chips after each round. Without colour, a line is drawn with its place."""

    def __init__(self, tournament: TournamentState) -> None:
        super().__init__()
        self._tournament = tournament

    def draw(self, canvas: Canvas) -> None:
        if canvas.height < _LOWEST_PLOT:
            return
        tournament, history = self._tournament, self._tournament.scoreboard.history
        amounts = [chips for row in history for chips in row]
        ticks = history[0][0], min(amounts), max(amounts)
        area = canvas.area.shrink((1, 0, 0, 0))
        axes = Axes(canvas, area, ticks, lambda at: money(round(at)), muted="felt-muted")
        canvas.centre(0, (_("Chips, round by round"), "felt-muted"))
        # The viewer's line is drawn last, so that nothing hides it.
        for standing in sorted(tournament.standings, key=lambda each: each is tournament.own):
            ink, chips = entrant_ink(tournament, standing), _chips_of(standing, history)
            axes.trace(chips, len(history), ink, str(standing.place))


def _chips_of(standing: Standing, history: Sequence[Sequence[Cents]]) -> list[Cents]:
    """Return an entrant's chips at the start, and after each round that they played."""
    end = None if standing.out_in_round is None else standing.out_in_round + 1
    return [row[standing.entrant] for row in history[:end]]
