"""The coach's side panel, on a wide terminal."""

from typing import TYPE_CHECKING

from bj_tui.game.position import Phase
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.hands import money_ink
from bj_tui.ui.art.plots import bar, sparkline
from bj_tui.ui.keys import key_label
from bj_tui.ui.scene import Scene, Sitting
from bj_tui.wording.advice import dealer_end, situation_of
from bj_tui.wording.language import _
from bj_tui.wording.numbers import percent, worth
from bj_tui.wording.options import value_name
from bj_tui.wording.play import action_name

if TYPE_CHECKING:
    from bj_tui.training.grading import Advice

_LEFT = 2
_SITTING_ROWS = 4


def draw_coach_panel(canvas: Canvas, scene: Scene) -> None:
    roomy = canvas.height >= 26
    canvas.put(_LEFT, roomy, _("Coach").upper(), "accent bold")
    canvas.right(canvas.width - 1, roomy, (value_name(scene.settings.standard), "muted"))
    y = 1 + 2 * roomy
    if scene.examined:
        past = scene.examined.position != scene.view.position
        title = situation_of(scene.examined.position)
        canvas.put(_LEFT, y, _("Last: {hand}").format(hand=title) if past else title, "muted")
        y = _draw_values(canvas, y + 1, scene.examined, roomy)
        y = _draw_dealer(canvas, y, scene.examined)
    else:
        waiting = _("The worth of each move appears here, in bets won or lost on average.")
        y = canvas.paragraph(_LEFT, y, canvas.width - 3, waiting, "muted")
    if scene.sitting.decisions and y + _SITTING_ROWS + 2 < canvas.height:
        _draw_sitting(canvas, canvas.height - _SITTING_ROWS - 2, scene.sitting)
    if y < canvas.height:
        key = (f"{key_label(scene.keys['chart'][0])} ", "accent bold")
        canvas.spans(
            _LEFT, canvas.height - 1 - roomy, [key, (_("Strategy chart"), "muted")], "chart"
        )


def _draw_values(canvas: Canvas, y: int, advice: "Advice", gap: int) -> int:
    ranked = sorted(advice.shoe.ev.items(), key=lambda item: -item[1])
    longest = max(abs(ev) for _action, ev in ranked) or 1
    for row, (action, ev) in enumerate(ranked, start=y):
        best = action is advice.best
        canvas.put(_LEFT + 12, row, bar(abs(ev) / longest, 8), "accent" if best else money_ink(ev))
        canvas.put(0, row, "▶" * best, "accent")
        canvas.put(
            _LEFT, row, action_name(action, advice.position), "text bold" if best else "muted"
        )
        canvas.right(canvas.width - 1, row, (worth(ev, 3), "text bold" if best else "muted"))
    y += len(ranked) + gap
    if advice.position.phase is Phase.PLAYING:
        bust = _("A hit busts {share}").format(share=percent(advice.shoe.bust))
        y = canvas.paragraph(_LEFT, y, canvas.width - 3, bust, "muted")
    return y + 1


def _draw_dealer(canvas: Canvas, y: int, advice: "Advice") -> int:
    canvas.put(_LEFT, y, _("Dealer ends on").upper(), "accent bold")
    ends = {end: share for end, share in advice.shoe.dealer.items() if share or end != "blackjack"}
    for row, (end, share) in enumerate(ends.items(), start=y + 1):
        canvas.put(_LEFT, row, dealer_end(end), "muted")
        length = bar(share / max(ends.values()), 14)
        canvas.put(_LEFT + 8, row, length, "good" if end == "bust" else "info")
        canvas.right(canvas.width - 1, row, (percent(share), "muted"))
    return y + 1 + len(ends)


def _draw_sitting(canvas: Canvas, y: int, sitting: Sitting) -> None:
    canvas.put(_LEFT, y, _("This sitting").upper(), "accent bold")
    canvas.put(_LEFT, y + 1, sparkline(sitting.results, canvas.width - 3), "good")
    tally = _("Right: {right} of {count}").format(
        right=sitting.decisions - sitting.mistakes, count=sitting.decisions
    )
    canvas.put(_LEFT, y + 2, tally, "muted")
