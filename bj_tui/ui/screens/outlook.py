"""A simulation as it runs: its figures, the edge by count, and the band of likely bankrolls."""

from collections.abc import Generator
from time import monotonic

from textual.geometry import Region

from bj_tui.game.money import DOLLAR
from bj_tui.refusal import Refusal
from bj_tui.services.casino import Casino
from bj_tui.services.simulation import Trial, outlooks
from bj_tui.simulation.results import Outlook
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.controls import Control
from bj_tui.ui.art.plots import Plot, draw_progress
from bj_tui.ui.screens.page import Page
from bj_tui.wording import simulation as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import duration, money, number, percent, supported_digits

_HOURS = 100


class OutlookScreen(Page):
    def __init__(self, table: str, trial: Trial) -> None:
        super().__init__()
        self._table, self._trial, self._began = table, trial, monotonic()
        self.outlook: Outlook | None = None
        self.running = True
        self.follow(self._outlooks(self.app.casino), self._show)

    def heading(self) -> tuple[str, str]:
        return self._table, words.way_of_betting(self._trial)

    def controls(self) -> list[Control]:
        return [Control("stop", "s", _("Stop"))] * self.running

    def do_stop(self) -> None:
        self.app.background.stop_following(self)
        self.running = False

    def draw(self, canvas: Canvas) -> None:
        outlook = self.outlook
        share = outlook.rounds / self._trial.rounds if outlook else 0
        if self.running:
            seconds = (monotonic() - self._began) * (1 / share - 1) if share else None
            left = "" if seconds is None else _("{time} left").format(time=duration(seconds))
            draw_progress(canvas, 0, share, _("Simulating"), left)
        elif share < 1:
            canvas.centre(0, (_("Stopped early. This is the result so far."), "muted"))
        if not outlook:
            return
        figures = words.figures(outlook, self._trial)
        x = max(canvas.width // 2 - 39, 2)
        for y, (label, value) in enumerate(figures, start=1):
            canvas.put(x, y, label, "muted")
            canvas.put(x + 30, y, value, "text bold")
        below, half = len(figures) + 2, canvas.width * 11 // 20
        _draw_edges(canvas, Region(1, below, half - 2, canvas.height - below), outlook)
        area = Region(half + 1, below, canvas.width - half - 2, canvas.height - below)
        _draw_band(canvas, area, outlook, _HOURS * self._trial.rounds_per_hour)

    def _outlooks(self, casino: Casino) -> Generator[Outlook, None, None]:
        try:
            yield from outlooks(casino, self._trial)
        except Refusal:
            self.running = False
            raise

    def _show(self, outlook: Outlook) -> None:
        self.outlook = outlook
        if outlook.rounds == self._trial.rounds:
            self.running = False


def _draw_edges(canvas: Canvas, area: Region, outlook: Outlook) -> None:
    canvas.put(area.x + 1, area.y, _("Player's edge by true count"), "accent bold")
    # Where not all fit, those at which a counter raises the bet matter most.
    telling = sorted(words.well_sampled(outlook), key=lambda count: abs(count.true_count - 2))
    counts = sorted(telling[: (area.width - 9) // 3])
    if not counts:
        canvas.put(area.x + 1, area.y + 2, _("Too few rounds to show."), "muted")
        return
    edges = [count.edge for count in counts]
    digits = min(max(supported_digits(100 * max(count.standard_error for count in counts)), 0), 1)
    ticks = (min(*edges, 0), max(*edges, 0), 0)
    plot = Plot(
        canvas,
        area.shrink((1, 0, 2, 0)),
        ticks,
        lambda edge: percent(edge, digits, signed=True).rjust(7),
    )
    plot.rule(0)
    canvas.right(plot.area.x - 1, plot.area.bottom, (_("count"), "muted"))
    canvas.right(plot.area.x - 1, plot.area.bottom + 1, (_("seen %"), "muted"))
    pitch = min(plot.area.width // len(counts), 5)
    for index, count in enumerate(counts):
        plot.column(
            index * pitch + 1, 0, count.edge, "good" if count.edge > 0 else "bad", pitch - 1
        )
        right = plot.area.x + (index + 1) * pitch
        canvas.right(right, plot.area.bottom, (number(count.true_count, signed=True), "text"))
        seen = number(100 * count.frequency) if count.frequency >= 0.01 else "<1"
        canvas.right(right, plot.area.bottom + 1, (seen, "muted"))


def _draw_band(canvas: Canvas, area: Region, outlook: Outlook, rounds: int) -> None:
    canvas.put(area.x, area.y, _("Likely bankroll (95 in 100)"), "accent bold")
    start, end = outlook.bankroll_cents, outlook.band(rounds)
    reach = [outlook.band(rounds * step // 20) for step in range(21)]
    low, high = min(band.low for band in reach), max(band.high for band in reach)
    digits = min(supported_digits(outlook.standard_error * rounds * outlook.min_cents), -2)

    def label(cents: float) -> str:
        return money(int(cents if cents == start else round(cents, digits)) // DOLLAR * DOLLAR)

    plot = Plot(canvas, area.shrink((1, 0, 2, 0)), (end.middle, low, high, start), label)
    for x in range(plot.area.width):
        band = outlook.band(rounds * x // max(plot.area.width - 1, 1))
        plot.column(x, band.low, band.high, "button")
        plot.mark(x, band.middle, "•", "button_key", "button")
    canvas.put(plot.area.x, plot.area.bottom, "0", "muted")
    canvas.right(
        plot.area.right, plot.area.bottom, (_("{count} hours").format(count=_HOURS), "muted")
    )
