"""What a shared table does by itself: start the round, run the clock, and play for the absent."""

from collections.abc import Container
from dataclasses import replace
from datetime import datetime, timedelta

from bj_tui.game.bets import bets_in, seats_for
from bj_tui.game.seats import PlayerId, Seat
from bj_tui.services.idling import with_miss
from bj_tui.services.rounds import House, TableState, make_move, open_round
from bj_tui.storage.round_records import Move, Person
from bj_tui.storage.session_records import Membership

READY_SECONDS = 15  # from the first player who is ready to the deal, unless the clock is shorter
AWAY_SECONDS = 120  # how long a table with no clock waits for a player who has gone

_CLOCKS_MAY_DIFFER_BY = timedelta(seconds=1)  # of two machines that share a home directory


def apply_what_is_due(state: TableState, present: Container[PlayerId], house: House) -> TableState:
    """Deal if everyone is ready, play for whoever is out of time, and set the next deadline.

    If nothing is due, the result has the very same session object.
    """
    session, clock, now = state.session, state.session.setup.clock_seconds, house.now
    is_late = session.deadline is not None and now >= session.deadline
    if session.mid_hand and is_late:
        state = _house_plays(with_miss(state, [_whose_turn(state)]), house)
    elif not session.mid_hand:
        here = [each for each in session.seated if each in present]
        here = [each for each in here if not session.member(each).is_idle]
        ready = [each for each in here if session.member(each).ready]
        is_anyone_waiting = any(not session.member(each).sits_out for each in ready)
        if ready and (ready == here or (is_late and is_anyone_waiting)):
            state = _deal_to(ready, with_miss(state, set(here) - set(ready)), house)
        elif is_anyone_waiting:
            return _with_deadline(state, min(clock or READY_SECONDS, READY_SECONDS), now)
    while state.session.mid_hand and _is_skipped(state.session.member(_whose_turn(state))):
        state = _house_plays(state, house)
    if not state.session.mid_hand:
        return _with_deadline(state, 0, now)
    seconds = clock or (0 if _whose_turn(state) in present else AWAY_SECONDS)
    return _with_deadline(state, seconds, now)


def _deal_to(ready: list[PlayerId], state: TableState, house: House) -> TableState:
    session = state.session
    people: list[Person] = []
    seats: list[Seat] = []
    for owner, player_id in enumerate(ready):
        player, member = session.players[player_id], session.member(player_id)
        assert member.ready
        people.append(member.ready.model_copy(update={"checks": player.checks}))
        if not member.sits_out:
            seats += seats_for(bets_in(player.circles_cents), player.side_bets_cents, owner)
    for player_id in session.seated:
        state = state.with_member(player_id, ready=None, sits_out=False)
    return open_round(state, people, seats, house)


def _house_plays(state: TableState, house: House) -> TableState:
    """Finish the active hand by the chart, without ever adding to its owner's stake."""
    first = position = state.game.position
    while (position.phase, position.active) == (first.phase, first.active):
        penniless = replace(position, bankrolls=(0,) * len(position.bankrolls))
        action = house.chart_for(position.rules).play(penniless)
        state = make_move(state, Move(action=action, by_house=True, owner=first.hand.owner), house)
        position = state.game.position
    return state


def _is_skipped(member: Membership) -> bool:
    return member.has_left or member.is_idle


def _whose_turn(state: TableState) -> PlayerId:
    return state.session.round_players[state.game.position.hand.owner or 0]


def _with_deadline(state: TableState, seconds: int, now: datetime) -> TableState:
    """Start a countdown of this length, unless one is running already. 0 stops it."""
    running = state.session.deadline
    deadline = now + timedelta(seconds=seconds) if seconds else None
    # One that has further to go than a new one was set before the system's clock went back.
    is_running = running and deadline and running <= deadline + _CLOCKS_MAY_DIFFER_BY
    return state if is_running or deadline == running else state.with_deadline(deadline)
