"""What the parts of the table have in common, and the messages that they send to the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from textual.message import Message
from textual.reactive import var
from textual.widget import Widget

from bj_tui.game.events import Kind
from bj_tui.services.coaching import Coaching
from bj_tui.services.table import TableService
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.table.notices import Lifetime, Notice, Topic, Urgency
from bj_tui.ui.widgets.text import Note

Request = Callable[[TableService], Sequence[View] | None]
"""A call on the table service. It is made in a thread, when its turn comes."""


class TableChange(NamedTuple):
    """What one request brought back, or what other players were found to have done."""

    before: View
    views: Sequence[View]  # one for each event, or a single one with no event
    after: View  # the table at rest
    is_own: bool  # the player asked for it

    @property
    def kinds(self) -> list[Kind]:
        """The kinds of its events, in order."""
        return [view.event.kind for view in self.views if view.event]


@dataclass
class PlayRequested(Message):
    """Deal or move. It is dropped if the last deal or move has not been shown yet."""

    request: Request


@dataclass
class ChangeRequested(Message):
    """Change a bet, or save something. It waits for the requests before it."""

    request: Request


@dataclass
class NoticePosted(Message):
    notice: Notice


class TablePart(Widget):
    """One job at the table. The screen binds `view`, and calls the hooks below."""

    FOR_THE_FELT: ClassVar[dict[str, str]] = {}
    """The part's reactives that the felt shows, each with the felt's own name for it."""

    view: var[View] = var(EMPTY_VIEW, init=False)

    async def before_showing(self, change: TableChange) -> None:
        """Called before the first card of a change is shown."""

    def after_showing(self, change: TableChange) -> None:
        """Called once the table is at rest after a change."""

    def use_coaching(self, coaching: Coaching) -> None:
        """Follow a change of the table's settings."""

    def retranslate(self) -> None:
        """Say again, in the language now in use, whatever the part still has to say."""

    def tell(
        self,
        topic: Topic,
        note: Note,
        lifetime: Lifetime = Lifetime.DECISION,
        about: View | None = None,
        urgency: Urgency = Urgency.NEWS,
    ) -> None:
        """Put a message on the line of messages. By default it is about the view on the screen."""
        self.post_message(NoticePosted(Notice(topic, note, about or self.view, lifetime, urgency)))

    def reply(self, text: str) -> None:
        """Answer what the player has just tried, ahead of any other message."""
        self.tell(Topic.REPLY, Note(body=text), urgency=Urgency.REPLY)
