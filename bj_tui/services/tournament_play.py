"""Pure functions that give a table's next state when a tournament starts, or someone bets in it."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random, SystemRandom

from bj_tui.game.bets import circles_for
from bj_tui.game.money import Cents
from bj_tui.game.position import Position
from bj_tui.game.seats import PlayerId, Seat
from bj_tui.game.tournament import OPPONENTS, Level, Opponent
from bj_tui.parsing.names import look_alike
from bj_tui.services.rounds import House, TableState, open_round
from bj_tui.services.tournament_chips import with_opponents_bets
from bj_tui.storage.round_records import Person
from bj_tui.storage.session_records import Session
from bj_tui.storage.tournament_records import Entrant, Tournament

_STAND_INS = 3  # opponents for a friend whose proposal nobody accepts


def start_tournament(
    state: TableState,
    players: Sequence[PlayerId],
    rounds: int,
    house: House,
    level: Level | None = None,
) -> TableState:
    """Clear the felt, and start a tournament. A player who is alone gets opponents."""
    session, setup = state.session, state.session.setup
    source = SystemRandom() if setup.seed is None else Random(f"{setup.seed}/t{session.rounds}")
    chips = setup.buy_in_cents
    entrants = [
        Entrant(
            player=each, chips_cents=chips, usual_circles_cents=session.players[each].circles_cents
        )
        for each in players
    ]
    if len(players) == 1:
        others = [Entrant(opponent=each, chips_cents=chips) for each in _opponents(session, level)]
        seat = int(source.random() * (len(others) + 1))
        entrants = [*others[:seat], *entrants, *others[seat:]]
    tournament = Tournament(
        rounds=rounds,
        level=level,
        seed=int(source.random() * 2**53),
        rounds_before=session.rounds,
        entrants=tuple(entrants),
        history=((chips,) * len(entrants),),
    )
    for player_id in players:
        session = session.with_player(player_id, circles_cents=circles_for([setup.rules.min_cents]))
    cleared = {"tournament": tournament, "proposal": None, "round": None, "deadline": None}
    position = Position(setup.rules, tournament.history[0], state.game.position.unseen)
    session = session.model_copy(update=cleared)
    session = with_opponents_bets(session, position, house.chart_for(setup.rules))
    return TableState(session, replace(state.game, position=position), [])


def place_bet(state: TableState, bet: Cents, house: House) -> TableState:
    """Make the bet of the player whose turn it is final. Deal once everyone has bet."""
    session, position = state.session, state.game.position
    assert session.tournament
    assert session.to_bet is not None
    session = session.with_tournament(
        session.tournament.with_entrant(session.to_bet, bet_cents=bet)
    )
    session = with_opponents_bets(session, position, house.chart_for(position.rules))
    state = state._replace(session=session).with_deadline(None)
    return state if session.to_bet is not None else _deal(state, house)


def _deal(state: TableState, house: House) -> TableState:
    tournament = state.session.tournament
    assert tournament
    people = [
        Person(
            player=each.player,
            opponent=each.opponent,
            bankroll_cents=each.chips_cents,
            system=each.system,
        )
        for each in tournament.entrants
    ]
    order = tournament.scoreboard(state.session.setup.rules).order
    return open_round(state, people, [Seat(each, tournament.bets[each]) for each in order], house)


def _opponents(session: Session, level: Level | None) -> Sequence[Opponent]:
    if level:
        return OPPONENTS[level]
    free = [each for each in Opponent if not any(look_alike(each, name) for name in session.names)]
    return free[:_STAND_INS] or OPPONENTS[Level.OPEN]
