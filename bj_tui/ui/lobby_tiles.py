"""Decides which tiles the lobby has, and what each says. A new way to play is one more entry."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bj_tui.game.daily import ROUNDS
from bj_tui.game.tournament import Level
from bj_tui.services.daily import Today
from bj_tui.services.sessions import SessionSummary
from bj_tui.services.tournaments import TournamentRecord
from bj_tui.services.view import View
from bj_tui.ui.art.cup import draw_cup
from bj_tui.ui.destinations import DESTINATIONS, Destination
from bj_tui.ui.entrant_colours import cup_ink
from bj_tui.ui.named_tables import DAILY_FELT, felt_colour, felt_of
from bj_tui.ui.widgets.preview import BLACKJACK
from bj_tui.ui.widgets.tiles import Art, TileFace, cards_art, chips_art, rounds_art
from bj_tui.wording.daily import days_in_a_row, time_to_next
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import money, number
from bj_tui.wording.rules import table_title
from bj_tui.wording.tournament import level_name, own_place, round_name


class OtherGames(NamedTuple):
    """What the saves say about the games that are not open. It is empty until they are read."""

    today: Today | None = None
    own: SessionSummary | None = None  # the solo game that was played last
    shared: SessionSummary | None = None  # the shared table that was played last
    tournaments: TournamentRecord | None = None


def tiles_for(view: View, offered: Sequence[Destination], others: OtherGames) -> list[TileFace]:
    """Return the tile of the game in progress, and then one for each other way to play."""
    ways_to_play: dict[Destination, TileFace] = {
        "daily": _own_table(others.own, _("The challenge will wait for you"))
        if view.day
        else _daily(others.today),
        "tournament": _tournament(view, others.tournaments),
        "friends": _friends(others.shared),
    }
    if view.tournament and not view.shared:
        ways_to_play["tournament"] = _own_table(others.own, _("The tournament will wait for you"))
    return [_in_progress(view), *(face for name, face in ways_to_play.items() if name in offered)]


def _in_progress(view: View) -> TileFace:
    position = view.position
    hand = position.hand if position.is_own_turn else next(iter(position.own_hands), None)
    title, art = _("Your table"), cards_art(hand.cards if hand else BLACKJACK)
    details = [table_title(view.table, position.rules)]
    if view.result:
        details.append(_("{amount} so far").format(amount=money(view.result, signed=True)))
    if view.day:
        played = view.round - (position.active is not None)
        title, art, details = _("Daily challenge"), rounds_art(played), [_rounds_played(played)]
    elif view.tournament and view.is_in_tournament:
        title, art = _("Tournament"), _cup_art(view.tournament.level)
        details = [round_name(view.tournament.scoreboard), own_place(view.tournament)[0]]
    elif view.shared:
        title = view.session
    status = _("Back to your hand") if position.is_own_turn else _("Back to the game")
    purpose = _("Your game is just as you left it")
    if view.shared:
        purpose = _("The game goes on while you are here")
    return TileFace("table", "app.table", felt_of(view), art, title, details, status, purpose)


def _own_table(own: SessionSummary | None, purpose: str) -> TileFace:
    """Return the tile that leads from a challenge or a tournament back to the player's own game."""
    return TileFace(
        name="own",
        action="screen.resume_own",
        felt=felt_colour(own.table if own else ""),
        art=cards_art(BLACKJACK),
        title=_("Your table"),
        details=[table_title(own.table, own.rules), money(own.bankroll)] if own else [],
        status=_("Play"),
        purpose=purpose,
    )


def _daily(today: Today | None) -> TileFace:
    if today is None:
        status = ""
    elif today.right is not None:
        status = _("{right} of {count} right").format(right=today.right, count=ROUNDS)
    elif today.is_yesterdays:
        status = _("Finish yesterday's")
    elif today.rounds:
        status = _rounds_played(today.rounds)
    else:
        status = _("Ready to play")
    details = [days_in_a_row(today.streak) if today and today.streak else _("New every day")]
    if today and (seconds := today.seconds_to_next):
        details.append(time_to_next(seconds, roughly=True))
    return TileFace(
        name="daily",
        action="app.open('daily')",
        felt=DAILY_FELT,
        art=rounds_art(today.rounds if today else 0),
        title=_("Daily challenge"),
        details=details,
        status=status,
        purpose=_(DESTINATIONS["daily"].purpose),
    )


def _tournament(view: View, record: TournamentRecord | None) -> TileFace:
    details, status = [_("Five minutes")], ""
    if view.shared:
        details = [
            _("With this table"),
            *(f"{name}: {cups}" for name, cups in view.shared.winners[:1]),
        ]
        status = _("Join") if view.proposal else _("Propose")
    elif record:
        if cups := sum(each.cups for each in record.levels.values()):
            details.append(ngettext("{count} cup", "{count} cups", cups).format(count=number(cups)))
        status = _("Level: {level}").format(level=level_name(record.next_level))
        if record.unfinished:
            status = _("Resume round {number}").format(number=record.unfinished.round)
    return TileFace(
        name="tournament",
        action="app.open('tournament')",
        felt="navy",
        art=_cup_art(None),
        title=_("Tournament"),
        details=details,
        status=status,
        purpose=_(DESTINATIONS["tournament"].purpose),
    )


def _cup_art(level: Level | None) -> Art:
    return partial(draw_cup, ink=cup_ink(level))


def _friends(shared: SessionSummary | None) -> TileFace:
    details, status = [_("Up to five players")], _("Open a table")
    if shared:
        count = len(shared.players or ())
        details = [shared.name]
        status = ngettext("{count} player", "{count} players", count).format(count=count)
    return TileFace(
        name="friends",
        action="app.open('friends')",
        felt="plum",
        art=chips_art,
        title=_("Friends"),
        details=details,
        status=status,
        purpose=_(DESTINATIONS["friends"].purpose),
    )


def _rounds_played(count: int) -> str:
    return _("{played} of {count} played").format(played=count, count=ROUNDS)
