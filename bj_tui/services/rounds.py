"""Pure functions that give a table's next state after a deal, a move or a change of shoe."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bj_tui.game.bets import affordable_circles, affordable_side_bets
from bj_tui.game.cards import format_cards
from bj_tui.game.events import Event, Kind
from bj_tui.game.position import Phase, Position
from bj_tui.game.round import Advance, Game, act, change_shoe, deal
from bj_tui.game.rules import Rules
from bj_tui.game.seats import COMPUTER, PlayerId, Seat, computers_before
from bj_tui.odds.chart import Chart
from bj_tui.storage.round_records import Move, Person, Result, Round, SeatFacts
from bj_tui.storage.session_records import Session


class House(NamedTuple):
    """What running a round needs besides the cards: the time, and a chart for those it plays."""

    now: datetime
    chart_for: Callable[[Rules], Chart]


class TableState(NamedTuple):
    """A session as it is stored, with what the engine makes of it."""

    session: Session
    game: Game
    events: Sequence[Event]  # of the round on the felt, from its deal

    @classmethod
    def load(cls, session: Session) -> "TableState":
        """Rebuild the game and its events by replaying the stored round."""
        return cls(session, *session.replay())

    def with_player(self, player_id: PlayerId, **changes: object) -> "TableState":
        """Return a copy in which these fields of one player are changed."""
        session = self.session.with_player(player_id, **changes)
        position = replace(self.game.position, bankrolls=session.bankrolls)
        return self._replace(session=session, game=replace(self.game, position=position))

    def with_member(self, player_id: PlayerId, **changes: object) -> "TableState":
        """Return a copy in which one player's membership of a shared table is changed."""
        return self._replace(session=self.session.with_member(player_id, **changes))

    def with_deadline(self, deadline: datetime | None) -> "TableState":
        """Return a copy with this deadline. None stops a shared table's clock."""
        return self._replace(session=self.session.model_copy(update={"deadline": deadline}))


def open_round(
    state: TableState, people: Sequence[Person], seats: Sequence[Seat], house: House
) -> TableState:
    """Deal a round to these seats, between the computer players, up to a person's first decision.

    If nobody at all has a seat, one stand-in hand is dealt, so that there are cards to count.
    """
    session, computers = state.session, state.session.setup.computers
    left = computers_before(computers)
    seats = (*[COMPUTER] * left, *seats, *[COMPUTER] * (computers - left)) or (COMPUTER,)
    start = replace(state.game.position, bankrolls=tuple(each.bankroll_cents for each in people))
    round = Round(
        number=session.rounds + 1,
        people=tuple(people),
        seats=tuple(map(SeatFacts.of, seats)),
        unseen=start.unseen,
    )
    for person in people:  # the round records these from now on
        session = session.with_player(person.player, rebuy_at=None, checks=())
    return _record(session, round, deal(replace(state.game, position=start), seats), [], house)


def make_move(state: TableState, move: Move, house: House) -> TableState:
    """Play a person's move, and go on up to the next decision of a person."""
    session, round = state.session, state.session.round
    game, events = act(state.game, move.action)
    assert round is not None
    session = session.with_player(session.round_players[move.owner], hinted=False)
    return _record(session, round, Advance(game, [*state.events, *events]), [move], house)


def fresh_shoe(state: TableState) -> TableState:
    """Clear the felt, and start a newly shuffled shoe."""
    game = change_shoe(state.game)
    session = _with_shoe(state.session, game).model_copy(update={"round": None})
    return TableState(session, game, [Event(Kind.SHUFFLE, game.position)])


def _record(
    session: Session, round: Round, advance: Advance, moves: list[Move], house: House
) -> TableState:
    """Let the computer players move, and write all that has happened into the session."""
    game, events = advance
    while game.position.active is not None and game.position.hand.is_computer:
        moves.append(Move(action=house.chart_for(game.position.rules).play(game.position)))
        game, more = act(game, moves[-1].action)
        events += more
    result = None
    if game.position.phase is Phase.BETTING:
        shuffled = events[-1].kind is Kind.SHUFFLE
        result = Result.of(game.position, house.now.replace(microsecond=0), shuffled=shuffled)
    facts = {
        "cards": format_cards(game.drawn),
        "refills": game.refills,
        "moves": (*round.moves, *moves),
        "result": result,
    }
    for owner, person in enumerate(round.people):
        session = _with_money(session, person.player, game.position.seen_by(owner))
    changes = {
        "round": round.model_copy(update=facts),
        "rounds": round.number if result else session.rounds,
        "deadline": None,
    }
    return TableState(_with_shoe(session, game).model_copy(update=changes), game, events)


def _with_money(session: Session, player_id: PlayerId, position: Position) -> Session:
    """Copy a player's bankroll into the session. After a round, lower any bet it cannot cover."""
    if position.net is None:
        return session.with_player(player_id, bankroll_cents=position.bankroll)
    player = session.players[player_id]
    circles = affordable_circles(player.circles_cents, position)
    return session.with_player(
        player_id,
        bankroll_cents=position.bankroll,
        net_cents=player.net_cents + position.net,
        circles_cents=circles,
        side_bets_cents=affordable_side_bets(player.side_bets_cents, circles, position),
    )


def _with_shoe(session: Session, game: Game) -> Session:
    shoe = {"shoe": format_cards(game.shoe.cards), "shuffles": game.shoe.shuffles}
    return session.model_copy(update=shoe)
