"""The figures in the corners of a very large table: the last rounds, and the player's records."""

from textual.reactive import var

from bj_tui.services.highlights import Highlights
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money

_CORNER_COLUMNS = 16, 21  # outside the rail, in each row
_MARKS: dict[str, Span] = {
    "blackjack": ("★ ", "accent"),
    "win": ("▲ ", "success"),
    "push": ("= ", "muted"),
    "lose": ("▼ ", "error"),
}


class Corners(OnFelt):
    """At the left, a mark for how each of the last rounds ended. At the right, the records."""

    highlights: var[Highlights] = var(Highlights(), init=False)

    def watch_highlights(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        last_rounds, best_win, peak = self.highlights
        if last_rounds:
            canvas.put(2, 0, _("Last rounds"), "muted")
            canvas.spans(2, 1, [_MARKS[ending] for ending in last_rounds])
        figures = {_("Peak"): peak, _("Best win"): best_win} if best_win else {}
        for y, (label, amount) in enumerate(figures.items()):
            if len(label + money(amount)) < _CORNER_COLUMNS[y]:
                figure = (f"{label} ", "muted"), (money(amount), "foreground")
                canvas.right(canvas.width - 2, y, *figure)
