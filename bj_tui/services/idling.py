"""Who a shared table has stopped waiting for: those who keep missing their turn, or are broke."""

from collections.abc import Iterable

from bj_tui.game.seats import PlayerId
from bj_tui.services.rounds import TableState
from bj_tui.storage.session_records import MISSES_TO_IDLE


def with_miss(state: TableState, player_ids: Iterable[PlayerId]) -> TableState:
    """Record that a clock ran out while the table was waiting for these players."""
    for player_id in player_ids:
        misses = min(state.session.member(player_id).misses + 1, MISSES_TO_IDLE)
        state = state.with_member(player_id, misses=misses)
    return state


def with_broke_players_idle(state: TableState) -> TableState:
    """Stop waiting for everyone who cannot afford the minimum bet. Call it as a round ends."""
    session = state.session
    if session.tournament:  # its rounds cost nobody any money
        return state
    for player_id in session.seated:
        if session.players[player_id].bankroll_cents < session.setup.rules.min_cents:
            state = state.with_member(player_id, misses=MISSES_TO_IDLE)
    return state


def awake(state: TableState, player_id: PlayerId) -> TableState:
    """Forget a player's misses, because they have just done something."""
    member = state.session.players[player_id].membership
    return state.with_member(player_id, misses=0) if member and member.misses else state
