"""The plots of review and of the simulator."""

from textual.reactive import var

from bj_tui.services.planning import Fit, Outlook
from bj_tui.services.review import Timeline
from bj_tui.ui.art.canvas import Canvas, money_ink
from bj_tui.ui.art.plots import Axes, resampled
from bj_tui.ui.widgets.picture import Picture
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, short_number
from bj_tui.wording.plan_answer import band_figure
from bj_tui.wording.sessions import rounds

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


class BandPlot(Picture):
    """Plots the expected bankroll over the trip, inside the band of likely ones."""

    plan: var[Outlook | Fit | None] = var(None, init=False)

    def watch_plan(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if not self.plan:
            return
        forecast, scenario = self.plan.forecast, self.plan.scenario
        canvas.put(0, 0, _("Likely bankroll (95 in 100)"), "bold accent")
        horizon = scenario.trip_rounds
        start, end = forecast.bankroll_cents, forecast.band(horizon)
        reach = [forecast.band(horizon * step / 20) for step in range(21)]
        low, high = min(band.low for band in reach), max(band.high for band in reach)

        def label(cents: float) -> str:
            return money(start) if cents == start else band_figure(cents, forecast, scenario)

        axes = Axes(canvas, canvas.area.shrink((1, 0, 1, 0)), (end.middle, low, high, start), label)
        area = axes.area
        for x in range(area.width):
            band = forecast.band(horizon * x / max(area.width - 1, 1))
            axes.column(x, band.low, band.high, "button")
            axes.mark(x, band.middle, "•", "button-key", "button")
        canvas.put(area.x, area.bottom, "0", "muted")
        hours = _("{hours} h").format(hours=short_number(scenario.hours))
        canvas.right(area.right, area.bottom, (hours, "muted"))
