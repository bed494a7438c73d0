"""The table's one line of messages. Every message says how long it lives and how urgent it is."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from bj_tui.services.view import View
from bj_tui.ui.widgets.text import Note


class Lifetime(Enum):
    """What a message is about. It goes when that is over."""

    DECISION = auto()  # until a card, a move or a chip changes the table
    ROUND = auto()  # until the next round is dealt
    TABLE = auto()  # until it is withdrawn, or the player goes to another table


class Urgency(IntEnum):
    """Only the most urgent messages are shown. The others wait, for as long as they live."""

    TIP = auto()
    NEWS = auto()
    REPLY = auto()  # to what the player has just tried


class Topic(IntEnum):
    """A new message replaces the last on its topic. Those shown together come in this order."""

    REPLY = auto()
    LESSON = auto()
    GREETING = auto()
    RIGGED = auto()
    FRIENDS = auto()
    DEALER = auto()
    COACH = auto()
    RECORD = auto()
    BET = auto()
    RAMP = auto()
    WATCHING = auto()


@dataclass(frozen=True)
class Notice:
    """A message, and the view that it is about. One with an empty note withdraws its topic."""

    topic: Topic
    note: Note
    about: View
    lifetime: Lifetime = Lifetime.DECISION
    urgency: Urgency = Urgency.NEWS

    def is_alive_at(self, view: View) -> bool:
        """Return whether what the message is about is still going on in this view."""
        if self.lifetime is Lifetime.DECISION:
            return _decision(view) == _decision(self.about)
        return self.lifetime is Lifetime.TABLE or view.round == self.about.round


class Notices:
    """Holds the messages that are alive, and decides what the line says."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._by_topic: dict[Topic, Notice] = {}

    def post(self, notice: Notice) -> None:
        """Add a message. One about a view that is still to be shown waits for that view."""
        self.withdraw(notice.topic)
        if notice.note.heading or notice.note.body:
            self._by_topic[notice.topic] = notice

    def withdraw(self, *topics: Topic) -> None:
        """Remove the messages on these topics before their time."""
        for topic in topics:
            self._by_topic.pop(topic, None)

    def move_to(self, view: View) -> None:
        """Follow the table to a new view, and drop the messages whose time is over."""
        self._view = view
        self._by_topic = {notice.topic: notice for notice in self._alive()}

    @property
    def line(self) -> Note | None:
        """What the line says now: the most urgent messages, together."""
        if not (alive := self._alive()):
            return None
        most = max(notice.urgency for notice in alive)
        notes = [notice.note for notice in alive if notice.urgency is most]
        return Note(
            heading=" ".join(note.heading for note in notes if note.heading),
            body=" ".join(note.body for note in notes if note.body),
            is_warning=any(note.is_warning for note in notes),
            action=next((note.action for note in notes if note.action), ""),
        )

    def _alive(self) -> list[Notice]:
        in_order = (self._by_topic[topic] for topic in sorted(self._by_topic))
        return [notice for notice in in_order if notice.is_alive_at(self._view)]


def _decision(view: View) -> tuple[object, ...]:
    return view.round, view.position, view.circles, view.side_bets
