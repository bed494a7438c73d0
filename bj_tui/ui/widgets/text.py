"""Words on the table and around it. They are Content, and so are never read as markup."""

from collections.abc import Hashable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget

from bj_tui.game.money import DOLLAR
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.art.canvas import money_ink
from bj_tui.ui.compat import FewLooks
from bj_tui.ui.steady_text import steady
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money
from bj_tui.wording.tournament import own_place


class FittedLine(Widget):
    """One line that shows the first of its `choices` that fits, or else the last, cut short."""

    choices: reactive[tuple[Content, ...]] = reactive((Content(),))
    auto_links = var(False)  # it has none, and Textual would style them at every paint

    def render(self) -> Content:
        fitting = (each for each in self.choices if each.cell_length <= self.size.width)
        return next(fitting, self.choices[-1].truncate(self.size.width, ellipsis=True))


class Note(NamedTuple):
    """What the line of messages says."""

    heading: str = ""  # the part that stands out
    body: str = ""
    is_warning: bool = False
    action: str = ""  # what a click on it runs


class MessageLine(FewLooks):
    """The quiet row under the table. It grows only for a message that would not fit."""

    note: var[Note | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__(id="note")

    @property
    def content_key(self) -> Hashable:
        return self.note

    def render(self) -> Content:
        note, width = self.note or Note(), self.size.width
        heading = Content.styled(steady(note.heading), "bold $accent")
        body = Content.styled(steady(note.body), "$error" if note.is_warning else "")
        lengths = heading.cell_length, body.cell_length
        takes_a_row_each = max(lengths) <= width <= sum(lengths)
        return Content("\n" if takes_a_row_each else " ").join(filter(None, (heading, body)))

    def watch_note(self) -> None:
        self._fit_height()
        self.refresh()

    def on_resize(self) -> None:
        self._fit_height()

    async def on_click(self) -> None:
        if self.note and self.note.action:
            await self.run_action(self.note.action)

    def _fit_height(self) -> None:
        # `height: auto` would lay the whole screen out again for every message.
        if self.size.width:
            rows = self.render().get_height(self.styles.get_rules(), self.size.width)
            least = self.styles.min_height
            self.styles.height = rows if least is None or rows > least.value else 1


class TopBar(Horizontal):
    """The first row of a screen: the logo, a title and a remark, and any widgets at the right."""

    heading: var[tuple[str, str]] = var(("", ""), init=False)
    """The title and the remark."""

    def __init__(self, title: str = "", remark: str = "", *right: Widget) -> None:
        super().__init__(id="top")
        self._title, self._right = FittedLine(id="title"), right
        self.set_reactive(TopBar.heading, (title, remark))

    def compose(self) -> ComposeResult:
        self.watch_heading(self.heading)
        yield self._title
        yield from self._right

    def watch_heading(self, heading: tuple[str, str]) -> None:
        title, remark = map(steady, heading)
        full, short = ("bj-tui  ", "") if self.app.has_class("-ascii") else ("♠ bj-tui  ", "♠ ")
        brief = remark.rpartition(" · ")[0] or remark  # its last part goes whole
        self._title.choices = tuple(
            Content.assemble(
                (logo, "bold $accent"), title, (f"  {words}" if words else "", "$muted")
            )
            for logo, words in (
                (full, remark),
                (full, brief),
                (short, remark),
                (short, brief),
                (full, ""),
                (short, ""),
            )
        )


class Bankroll(FittedLine):
    """The player's money, which counts up as a round is paid, and the session's result.

    In a tournament, whose chips are in the standings, it gives the player's place instead.
    """

    view: var[View] = var(EMPTY_VIEW, init=False)
    paid: var[float] = var(1.0, init=False)  # how much of the round's payout has been counted in

    def watch_view(self) -> None:
        self._show()

    def watch_paid(self) -> None:
        self._show()

    def _show(self) -> None:
        if self.view.tournament and self.view.is_in_tournament:
            place, gap = own_place(self.view.tournament)
            short = Content.styled(place, "bold $accent")
            self.choices = (short + f", {gap}" if gap else short), short
            return
        position, result = self.view.position, self.view.result
        payout = sum(hand.stake for hand in position.own_hands) + (position.net or 0)
        bankroll = position.bankroll - int((1 - self.paid) * payout / DOLLAR) * DOLLAR
        label = Content.styled(f"{_('Bankroll')} ", "$muted")
        amount = Content.styled(money(bankroll), "bold $accent")
        change = f"  {money(result, signed=True)}" if result else ""
        with_result = amount + Content.styled(change, f"${money_ink(result)}")
        self.choices = label + with_result, with_result, amount


def spread(left: Content, right: Content, width: int) -> Content:
    """Return one line of this width, with one text at each end."""
    return left + " " * max(width - left.cell_length - right.cell_length, 1) + right
