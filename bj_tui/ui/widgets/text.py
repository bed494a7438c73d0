"""Words on the table and around it. They are Content, and so never read as markup."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget
from textual.widgets import Static

from bj_tui.game.money import DOLLAR
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.art.canvas import money_ink
from bj_tui.ui.compat import Unscrolled
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money


class Line(Widget):
    """Text whose size the style sheet fixes, so that changing it needs no layout."""

    text: reactive[Content] = reactive(Content)

    def render(self) -> Content:
        return self.text


class Note(NamedTuple):
    heading: str = ""
    body: str = ""
    is_warning: bool = False
    action: str = ""  # of a click on it


class NoteStrip(Static, Unscrolled):
    """Lies over the rail, so that it never hides a card or a result."""

    note: var[Note | None] = var(None, init=False)

    def watch_note(self, note: Note | None) -> None:
        self.display = note is not None
        if note:
            heading = Content.styled(note.heading, "bold $accent")
            body = Content.styled(note.body, "bold $error" if note.is_warning else "")
            self.update(Content("\n").join(filter(None, (heading, body))))

    async def on_click(self) -> None:
        if self.note and self.note.action:
            await self.run_action(self.note.action)


class Title(Line):
    def render(self) -> Content:
        """Its last part goes whole, rather than in the middle of a word."""
        end = self.text.plain.rfind(" · ")
        return self.text[:end] if self.text.cell_length > self.size.width and end > 0 else self.text


class TopBar(Horizontal):
    heading: var[tuple[str, str]] = var(("", ""), init=False)
    """A title, and a remark beside it."""

    def __init__(self, title: str = "", remark: str = "", *right: Widget) -> None:
        super().__init__(id="top")
        self._title, self._right = Title(id="title"), right
        self.set_reactive(TopBar.heading, (title, remark))

    def compose(self) -> ComposeResult:
        self.watch_heading(self.heading)
        yield self._title
        yield from self._right

    def watch_heading(self, heading: tuple[str, str]) -> None:
        title, remark = heading
        logo = "bj-tui" if self.app.has_class("-ascii") else "♠ bj-tui"
        self._title.text = Content.assemble(
            (logo, "bold $accent"), f"  {title}  ", (remark, "$muted")
        )


class Bankroll(Line):
    view: var[View] = var(EMPTY_VIEW, init=False)
    paid: var[float] = var(1.0, init=False)  # how much of the round's payout has been counted in

    def watch_view(self) -> None:
        self._show()

    def watch_paid(self) -> None:
        self._show()

    def _show(self) -> None:
        position, result = self.view.position, self.view.result
        payout = sum(hand.stake for hand in position.own_hands) + (position.net or 0)
        bankroll = position.bankroll - int((1 - self.paid) * payout / DOLLAR) * DOLLAR
        text = Content.assemble((f"{_('Bankroll')} ", "$muted"), (money(bankroll), "bold $accent"))
        if result:
            text += Content.styled(f"  {money(result, signed=True)}", f"${money_ink(result)}")
        self.text = text


def spread(left: Content, right: Content, width: int) -> Content:
    return left + " " * max(width - left.cell_length - right.cell_length, 1) + right
