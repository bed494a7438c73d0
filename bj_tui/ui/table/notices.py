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
    """Only the most urgent message is shown. The others wait, for as long as they live."""

    TIP = auto()
    NEWS = auto()
    TALK = auto()
    CORRECTION = auto()
    ADVICE = auto()  # on the decision in view
    REPLY = auto()  # to what the player has just tried


class Topic(Enum):
    """A new message replaces the last one on its topic."""

    REPLY = auto()
    GREETING = auto()
    RIGGED = auto()
    FRIENDS = auto()
    TALK = auto()
    IDLE = auto()
    DEALER = auto()
    ADVICE = auto()
    COACH = auto()
    RECORD = auto()
    BET = auto()
    RAMP = auto()
    WATCHING = auto()
    TOURNAMENT = auto()
    PROPOSAL = auto()
    LAST_ROUND = auto()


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
            if notice.urgency >= Urgency.CORRECTION:  # it matters more than an earlier refusal
                self.withdraw(Topic.REPLY)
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
        """What the line says now: the newest of the most urgent messages."""
        alive = self._alive()
        if not (top := max(reversed(alive), key=_precedence, default=None)):
            return None
        # A counter needs the ramp's bet before every deal, so it follows any news or correction.
        ramp = next((notice.note for notice in alive if notice.topic is Topic.RAMP), top.note)
        if ramp is top.note or top.urgency is Urgency.REPLY:
            return top.note
        return top.note._replace(body=f"{top.note.body} {ramp.body}".strip(), action=ramp.action)

    def _alive(self) -> list[Notice]:
        return [notice for notice in self._by_topic.values() if notice.is_alive_at(self._view)]


def _precedence(notice: Notice) -> tuple[Urgency, bool]:
    return notice.urgency, notice.topic is not Topic.RAMP


def _decision(view: View) -> tuple[object, ...]:
    return view.round, view.position, view.circles, view.side_bets
