"""What the table says of itself: its heading, and the messages on sitting down."""

from collections.abc import Iterator
from enum import Enum, auto

from bj_tui.keymap import Keys
from bj_tui.services.view import View
from bj_tui.ui.input.keys import key_for
from bj_tui.ui.table.notices import Lifetime, Notice, Topic, Urgency
from bj_tui.ui.widgets.text import Note
from bj_tui.wording import play
from bj_tui.wording.friends import known_shoe_warning
from bj_tui.wording.language import _, other_language, using_language
from bj_tui.wording.rules import decks, table_title
from bj_tui.wording.tournament import level_name, round_name


class Arrival(Enum):
    """How the player came to this table."""

    AT_LAUNCH = auto()
    NEWCOMER = auto()  # at launch, and has neither played nor taken the lesson
    NEW_GUEST = auto()  # over SSH, and has neither won, lost nor chosen a language
    FROM_ANOTHER_TABLE = auto()


def heading_of(view: View) -> tuple[str, str]:
    """Return the title for the top bar, and the remark beside it."""
    if view.day:
        return _("Daily challenge"), play.round_of_the_day(view)
    rules = view.position.rules
    title, remark = view.session, f"{table_title(view.table, rules)} · {decks(rules.decks)}"
    if (tournament := view.tournament) and view.is_in_tournament:
        title = round_name(tournament.scoreboard)
        title = f"★ {title.upper()} ★" if tournament.scoreboard.is_last_round else title
        remark = level_name(tournament.level) if tournament.level else view.session
    is_rigged = view.shared and view.shared.is_rigged
    return title, f"{_('Rigged shoe')} · {remark}" if is_rigged else remark


def greetings(view: View, keys: Keys, arrival: Arrival) -> Iterator[Notice]:
    """Yield the messages for a player who has just sat down."""
    if view.shared and view.shared.is_rigged:
        yield Notice(Topic.RIGGED, Note(body=known_shoe_warning()), view, Lifetime.ROUND)
    if view.is_resumed:
        yield Notice(Topic.GREETING, Note(body=_("Welcome back.")), view, urgency=Urgency.TIP)
    elif arrival is Arrival.NEW_GUEST:
        with using_language(other_language()):
            offer = _("Prefer English? Click here, or press {key}.")
        note = Note(body=offer.format(key=key_for("menu", keys)), action="app.switch_language")
        yield Notice(Topic.GREETING, note, view, Lifetime.ROUND, Urgency.TIP)
    elif not (view.round or view.tournament):
        note = Note()
        if arrival is Arrival.FROM_ANOTHER_TABLE and not (view.day or view.shared):
            tip = _("This is a new game. Your others are in the menu, under Saved games.")
            note = Note(body=tip, action="app.open('sessions')")
        elif arrival is Arrival.NEWCOMER and not view.day:
            offer = _("New to blackjack? Click here, or press {key}, for a five-minute lesson.")
            note = Note(body=offer.format(key=key_for("learn", keys)), action="app.open('learn')")
        elif view.position.rules.side_bets:
            tip = _("{key} shows what the side bets pay, and what they cost.")
            note = Note(body=tip.format(key=key_for("side_bets", keys)), action="screen.side_bets")
        yield Notice(Topic.GREETING, note, view, Lifetime.ROUND, Urgency.TIP)
