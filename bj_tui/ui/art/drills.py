"""What the drills put on the felt: loose cards, a discard tray, the result of a run."""

from collections.abc import Sequence

from bj_tui.game.cards import DECK, Card
from bj_tui.training.questions import TrayQuestion
from bj_tui.training.schedule import Run
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cards import LARGE, draw_fan, fan_within
from bj_tui.ui.art.plots import bar
from bj_tui.wording.drills import trend
from bj_tui.wording.language import _
from bj_tui.wording.numbers import moment, number, percent, short_number
from bj_tui.wording.rules import decks

_TRAY_WIDTH = 17


def draw_loose_cards(canvas: Canvas, cards: Sequence[Card | None], four_colours: bool) -> None:
    fan = fan_within(canvas.width - 4, len(cards), LARGE)
    x, y = (canvas.width - fan.width(len(cards))) // 2, (canvas.height - fan.size.height) // 2
    draw_fan(canvas, x, y, cards, fan, four_colours=four_colours)


def draw_tray(canvas: Canvas, question: TrayQuestion) -> None:
    """The tray is as tall as the whole shoe, and has no marks: that is the skill."""
    rows = min(canvas.height - 4, 24)
    x, floor = canvas.width // 2 - _TRAY_WIDTH - 5, (canvas.height + rows) // 2 - 1
    eighths = round(8 * rows * question.discards / (question.decks * len(DECK)))
    for level in range(rows):
        filled = min(max(eighths - 8 * level, 0), 8)
        cards = (" ▁▂▃▄▅▆▇█"[filled] * _TRAY_WIDTH, "card")
        canvas.spans(x, floor - 1 - level, [("│ ", "felt_muted"), cards, (" │", "felt_muted")])
    canvas.put(x, floor, f"╰{'─' * (_TRAY_WIDTH + 2)}╯", "felt_muted")
    canvas.centre(floor + 1, (_("Discards"), "felt_muted"), middle=x + 2 + _TRAY_WIDTH // 2)
    x, y = canvas.width // 2 + 3, floor - rows // 2 - 2
    canvas.put(x, y, _("A full tray is {decks}.").format(decks=decks(question.decks)), "felt_muted")
    if question.running is not None:
        facts = (
            (_("Decks left"), short_number(question.decks_left)),
            (_("Running count"), f"{question.running:+}"),
        )
        for row, (label, value) in enumerate(facts, start=y + 2):
            canvas.spans(x, row, [(f"{label}  ", "text"), (value, "accent bold")])


def draw_summary(canvas: Canvas, run: Run, earlier: Sequence[Run]) -> None:
    runs = [*earlier, run][-(canvas.height - 8) :]
    top = (canvas.height - len(runs) - 5) // 2
    score = _("{right} of {count} right ({share}), in {seconds} s each").format(
        right=run.right, count=run.answers, share=percent(run.accuracy), seconds=number(run.pace, 1)
    )
    canvas.centre(top, (score, "accent bold"))
    canvas.centre(top + 2, (trend(run, earlier), "text"))
    x = canvas.width // 2 - 30
    for y, each in enumerate(runs, start=top + 4):
        ink = "text bold" if each is run else "felt_muted"
        canvas.put(x, y, moment(each.started), ink)
        canvas.put(x + 18, y, bar(each.accuracy, 25), "accent" if each is run else "good")
        canvas.right(x + 50, y, (percent(each.accuracy), ink))
        canvas.right(x + 60, y, (f"{number(each.pace, 1)} s", ink))
