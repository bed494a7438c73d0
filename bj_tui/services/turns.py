"""What a shared table does by itself: start the round, run the clock, and play for the absent."""

from collections.abc import Container
from dataclasses import replace
from datetime import datetime, timedelta

from bj_tui.game.bets import bets_in, circles_for, seats_for
from bj_tui.game.seats import PlayerId, Seat
from bj_tui.services.idling import with_miss
from bj_tui.services.rounds import House, TableState, make_move, open_round
from bj_tui.services.tournament_play import place_bet, start_tournament
from bj_tui.storage.round_records import Move, Person
from bj_tui.storage.session_records import Membership, Session
from bj_tui.storage.tournament_records import TournamentProposal

READY_SECONDS = 15  # from the first player who is ready to the deal, unless the clock is shorter
AWAY_SECONDS = 120  # how long a table with no clock waits for a player who has gone
PROPOSAL_SECONDS = 15  # from the proposal of a tournament to its start, at the most
SKIPPED_BET_SECONDS = 1  # before the house bets for an idle entrant, so that each round is seen

_CLOCKS_MAY_DIFFER_BY = timedelta(seconds=1)  # of two machines that share a home directory


def apply_what_is_due(state: TableState, present: Container[PlayerId], house: House) -> TableState:
    """Deal if everyone is ready, play for whoever is out of time, and set the next deadline.

    If nothing is due, the result has the very same session object.
    """
    session, clock, now = state.session, state.session.setup.clock_seconds, house.now
    is_late = session.deadline is not None and now >= session.deadline
    here = [each for each in session.seated if each in present]
    if _is_anyones_turn(session):
        if is_late:
            state = _house_steps_in(with_miss(state, [state.whose_turn]), house)
    elif proposal := session.proposal:  # it waits for the idle too, who cannot enter later
        if not (is_late or set(here) <= set(proposal.accepted)):
            return _with_deadline(state, PROPOSAL_SECONDS, now)
        state = _start_proposed_tournament(state, proposal, house)
    else:
        here = [each for each in here if not session.member(each).is_idle]
        ready = [each for each in here if session.member(each).ready]
        is_anyone_waiting = any(not session.member(each).sits_out for each in ready)
        if ready and (ready == here or (is_late and is_anyone_waiting)):
            state = _deal_to(ready, with_miss(state, set(here) - set(ready)), house)
        elif is_anyone_waiting:
            return _with_deadline(state, min(clock or READY_SECONDS, READY_SECONDS), now)
    while state.session.mid_hand and _is_skipped(state.session.member(state.whose_turn)):
        state = _house_plays(state, house)
    return _with_deadline(state, _seconds_for_turn(state, present), now)


def _is_anyones_turn(session: Session) -> bool:
    return session.mid_hand or session.to_bet is not None


def _seconds_for_turn(state: TableState, present: Container[PlayerId]) -> int:
    """Return how long the player whose turn it is may take. 0 means that no clock runs."""
    if not _is_anyones_turn(state.session):
        return 0
    if _is_skipped(state.session.member(state.whose_turn)):
        return SKIPPED_BET_SECONDS
    return state.session.setup.clock_seconds or (0 if state.whose_turn in present else AWAY_SECONDS)


def _start_proposed_tournament(
    state: TableState, proposal: TournamentProposal, house: House
) -> TableState:
    players = [each for each in state.session.seated if each in proposal.accepted]
    if not players:  # they have all left
        return state._replace(session=state.session.model_copy(update={"proposal": None}))
    return start_tournament(_with_nobody_ready(state), players, proposal.rounds, house)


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
    return open_round(_with_nobody_ready(state), people, seats, house)


def _with_nobody_ready(state: TableState) -> TableState:
    for player_id in state.session.seated:
        state = state.with_member(player_id, ready=None, sits_out=False)
    return state


def _house_steps_in(state: TableState, house: House) -> TableState:
    """Play the hand of a player who is out of time or, in a tournament, bet their minimum."""
    if state.session.mid_hand:
        return _house_plays(state, house)
    player_id, rules = state.whose_turn, state.session.setup.rules
    assert state.session.tournament
    round = state.session.tournament.scoreboard(rules).round
    state = state.with_entrant(player_id, house_bet_round=round)
    state = state.with_player(player_id, circles_cents=circles_for([rules.min_cents]))
    return place_bet(state, rules.min_cents, house)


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


def _with_deadline(state: TableState, seconds: int, now: datetime) -> TableState:
    """Start a countdown of this length, unless one is running already. 0 stops it."""
    running = state.session.deadline
    deadline = now + timedelta(seconds=seconds) if seconds else None
    # One that has further to go than a new one was set before the system's clock went back.
    is_running = running and deadline and running <= deadline + _CLOCKS_MAY_DIFFER_BY
    return state if is_running or deadline == running else state.with_deadline(deadline)
