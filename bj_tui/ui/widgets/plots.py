"""The plots of review and of the simulator."""

from textual.reactive import var

from bj_tui.game.money import DOLLAR
from bj_tui.services.review import Timeline
from bj_tui.simulation.results import Forecast
from bj_tui.ui.art.canvas import Canvas, money_ink
from bj_tui.ui.art.plots import Axes, resampled
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number, percent, supported_digits
from bj_tui.wording.sessions import rounds
from bj_tui.wording.simulation import well_sampled

_HOURS = 100
_WIDEST_BAR = 8  # columns
_LOWEST_PLOT = 4  # rows


class MoneyPlot(Picture):
    """Plots the balance after each round: green above where it began, and red below."""

    timeline: var[Timeline | None] = var(None, init=False)

    def watch_timeline(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if not self.timeline or len(self.timeline.points) < 2 or canvas.height < _LOWEST_PLOT:
            return
        points, rebuys, is_bankroll = self.timeline
        start, end = points[0], points[-1]
        title = (f"{_('Bankroll') if is_bankroll else _('Result')}  ", "bold accent")
        canvas.spans(0, 0, [title, (money(end, signed=not is_bankroll), "bold foreground")])
        ticks = (start, min(points), max(points))
        axes = Axes(canvas, canvas.area.shrink((1, 0, 1, 0)), ticks, lambda at: money(round(at)))
        if not (width := axes.area.width):
            return
        axes.rule(start)
        axes.line(resampled(points, width), lambda cents: money_ink(cents - start))
        axes.mark(width - 1, end, "●", money_ink(end - start))
        for index in rebuys:
            axes.mark((index + 1) * width // len(points), points[index], "▲", "accent")
        if rebuys:
            canvas.spans(0, axes.area.bottom, [("▲ ", "accent"), (_("rebuy"), "muted")])
        canvas.right(canvas.width, axes.area.bottom, (rounds(len(points) - 1), "muted"))


class EdgePlot(Picture):
    """Plots the player's edge at each count, over how often that count comes up."""

    forecast: var[Forecast | None] = var(None, init=False)

    def watch_forecast(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if not self.forecast:
            return
        canvas.put(0, 0, _("Player's edge by count"), "bold accent")
        # Where not all fit, those at which a counter raises the bet matter most.
        by_interest = sorted(
            well_sampled(self.forecast), key=lambda count: abs(count.true_count - 2)
        )
        counts = sorted(by_interest[: (canvas.width - 10) // 3])
        if not counts:
            canvas.put(0, 2, _("Too few rounds to show."), "muted")
            return
        edges, error = [each.edge for each in counts], max(each.standard_error for each in counts)
        digits = min(max(supported_digits(100 * error), 0), 1)
        axes = Axes(
            canvas,
            canvas.area.shrink((1, 0, 2, 0)),
            (min(*edges, 0), max(*edges, 0), 0),
            lambda edge: percent(edge, digits, signed=True).rjust(8),
        )
        axes.rule(0)
        area = axes.area
        canvas.right(area.x - 1, area.bottom, (_("count"), "muted"))
        canvas.right(area.x - 1, area.bottom + 1, (_("seen %"), "muted"))
        pitch = min(area.width // len(counts), _WIDEST_BAR)
        for index, count in enumerate(counts):
            ink, right = "success" if count.edge > 0 else "error", area.x + (index + 1) * pitch
            axes.column(index * pitch + 1, 0, count.edge, ink, pitch - 1)
            canvas.right(right, area.bottom, (number(count.true_count, signed=True), "foreground"))
            seen = number(100 * count.frequency) if count.frequency >= 0.01 else "<1"
            canvas.right(right, area.bottom + 1, (seen, "muted"))


class BandPlot(Picture):
    """Plots the expected bankroll over a hundred hours, inside the band of likely ones."""

    forecast: var[Forecast | None] = var(None, init=False)

    def __init__(self, rounds_per_hour: int) -> None:
        super().__init__(id="band")
        self._rounds = _HOURS * rounds_per_hour

    def watch_forecast(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        forecast, horizon = self.forecast, self._rounds
        if not forecast:
            return
        canvas.put(0, 0, _("Likely bankroll (95 in 100)"), "bold accent")
        start, end = forecast.bankroll_cents, forecast.band(horizon)
        reach = [forecast.band(horizon * step // 20) for step in range(21)]
        low, high = min(band.low for band in reach), max(band.high for band in reach)
        digits = min(supported_digits(forecast.standard_error * horizon * forecast.min_cents), -2)

        def label(cents: float) -> str:
            return money(int(cents if cents == start else round(cents, digits)) // DOLLAR * DOLLAR)

        axes = Axes(canvas, canvas.area.shrink((1, 0, 2, 0)), (end.middle, low, high, start), label)
        area = axes.area
        for x in range(area.width):
            band = forecast.band(horizon * x // max(area.width - 1, 1))
            axes.column(x, band.low, band.high, "button")
            axes.mark(x, band.middle, "•", "button-key", "button")
        canvas.put(area.x, area.bottom, "0", "muted")
        canvas.right(area.right, area.bottom, (_("{count} hours").format(count=_HOURS), "muted"))
