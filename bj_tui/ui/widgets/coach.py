"""The coach's panel: what each move is worth, and how the dealer is likely to end."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from bj_tui.game.position import Phase
from bj_tui.ui.art.canvas import money_ink
from bj_tui.ui.art.plots import bar
from bj_tui.ui.option_text import value_name
from bj_tui.ui.widgets.text import spread
from bj_tui.wording import advice as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import percent
from bj_tui.wording.play import action_name

if TYPE_CHECKING:  # it loads NumPy
    from bj_tui.training.grading import Advice


class CoachPanel(Widget):
    advice: "reactive[Advice | None]" = reactive(None)
    tally: reactive[tuple[int, int]] = reactive((0, 0))  # right decisions, and all of them
    is_last_round: reactive[bool] = reactive(False)  # of a tournament

    def render(self) -> Content:
        lines = _figures(self.advice, self.size.width) if self.advice else _introduction()
        if self.is_last_round:
            aim = _("In the last round I play for first place. The chances are estimates.")
            lines = [_title(_("Coach")), Content.styled(aim, "$muted")]
        right, count = self.tally
        if count:
            tally = _("Right: {right} of {count}").format(right=right, count=count)
            lines += [Content(), Content.styled(tally, "$muted")]
        return Content("\n").join(lines)


def _introduction() -> list[Content]:
    waiting = _("What each move wins or loses on average appears here.")
    return [_title(_("Coach")), Content.styled(waiting, "$muted")]


def _figures(advice: "Advice", width: int) -> list[Content]:
    position, values = advice.position, advice.shoe_odds
    title, standard = _title(words.situation_of(position)), value_name(advice.standard)
    has_room = title.cell_length + len(standard) < width
    lines = [
        spread(title, Content.styled(standard, "$muted"), width) if has_room else title,
        Content.styled(_("Average, on the cards left:"), "$muted"),
    ]
    for action, ev in sorted(values.ev.items(), key=lambda item: -item[1]):
        is_best = action is advice.best
        name = f"{'▶' if is_best else ' '} {action_name(action, position)}"
        value = Content.styled(words.in_money(ev, position), f"${money_ink(ev)}")
        lines.append(spread(Content.styled(name, "bold" if is_best else ""), value, width))
    if aside := words.aside(advice):
        lines.append(Content.styled(aside, "$muted"))
    lines += [Content(), _title(_("Dealer ends on"))]
    ends = {end: share for end, share in values.dealer.items() if share or end != "blackjack"}
    for end, share in ends.items():
        length = bar(share / max(ends.values()), width - 14)
        name = f"{words.dealer_end(end):<8}"
        left = Content.assemble(
            (name, "$muted"), (length, "$success" if end == "bust" else "$info")
        )
        lines.append(spread(left, Content.styled(percent(share), "$muted"), width))
    if position.phase is Phase.PLAYING:
        bust = _("A hit busts {share}").format(share=percent(values.bust))
        lines.append(Content.styled(bust, "$muted"))
    return lines


def _title(text: str) -> Content:
    return Content.styled(text, "bold $accent")
