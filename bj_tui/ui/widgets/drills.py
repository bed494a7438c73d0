"""What the counting drills put on the felt."""

from textual.geometry import Region
from textual.message import Message
from textual.reactive import var

from bj_tui.game.cards import DECK, Card
from bj_tui.training.questions import TrayQuestion
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cards import draw_fan, fan_within
from bj_tui.ui.art.felt import draw_tray
from bj_tui.ui.widgets.picture import Felt
from bj_tui.wording.language import _
from bj_tui.wording.numbers import short_number
from bj_tui.wording.rules import decks

_TRAY_WIDTH, _TALLEST_TRAY = 19, 24


class LooseCards(Felt):
    showing: var[tuple[tuple[Card | None, ...], str]] = var(((), ""), init=False)
    """Cards, and a caption."""

    class Clicked(Message):
        pass

    def watch_showing(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.post_message(self.Clicked())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        cards, caption = self.showing
        if fan := fan_within(canvas.width - 8, canvas.height - 6, len(cards)):
            y = (canvas.height - fan.size.height - 4) // 2
            draw_fan(canvas, (canvas.width - fan.width(len(cards))) // 2, y, cards, fan)
            canvas.centre(y + fan.size.height + 1, (caption, "foreground"))


class TrayToJudge(Felt):
    question: var[TrayQuestion | None] = var(None, init=False)

    def watch_question(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not (question := self.question):
            return
        rows, middle = min(canvas.height - 4, _TALLEST_TRAY), canvas.width // 2
        tray = Region(middle - _TRAY_WIDTH - 3, (canvas.height - rows - 2) // 2, _TRAY_WIDTH, rows)
        draw_tray(canvas, tray, question.discards / (question.decks * len(DECK)))
        x, y = middle + 2, tray.y + rows // 2 - 2
        full = _("A full tray is {decks}.").format(decks=decks(question.decks))
        canvas.put(x, y, full, "felt-muted")
        if question.running is not None:
            facts = {
                _("Decks left"): short_number(question.decks_left),
                _("Running count"): f"{question.running:+}",
            }
            for row, (label, value) in enumerate(facts.items(), start=y + 2):
                canvas.spans(x, row, [(f"{label}  ", "foreground"), (value, "bold accent")])
