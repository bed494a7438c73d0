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
from bj_tui.services.tournament_chips import opponents_move, with_chips_of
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

    @property
    def whose_turn(self) -> PlayerId:
        """The player who must move or, in a tournament, bet. There must be one."""
        session = self.session
        owner = self.game.position.hand.owner if session.mid_hand else session.to_bet
        player_id = session.round_players[owner or 0]
        assert player_id is not None
        return player_id

    def with_player(self, player_id: PlayerId, **changes: object) -> "TableState":
        """Return a copy in which these fields of one player are changed."""
        session = self.session.with_player(player_id, **changes)
        position = replace(self.game.position, bankrolls=session.bankrolls)
        return self._replace(session=session, game=replace(self.game, position=position))

    def with_member(self, player_id: PlayerId, **changes: object) -> "TableState":
        """Return a copy in which one player's membership of a shared table is changed."""
        return self._replace(session=self.session.with_member(player_id, **changes))

    def with_entrant(self, player_id: PlayerId, **changes: object) -> "TableState":
        """Return a copy in which a player's entry in the running tournament, if any, is changed."""
        return self._replace(session=self.session.with_entrant(player_id, **changes))

    def with_deadline(self, deadline: datetime | None) -> "TableState":
        """Return a copy with this deadline. None stops a shared table's clock."""
        return self._replace(session=self.session.model_copy(update={"deadline": deadline}))


def open_round(
    state: TableState, people: Sequence[Person], seats: Sequence[Seat], house: House
) -> TableState:
    """Deal a round to these seats, between the computer players, up to a person's first decision.

    If nobody at all has a seat, one stand-in hand is dealt, so that there are cards to count.
    """
    tournament, rules = state.session.running_tournament, state.session.setup.rules
    session = state.session.with_tournament(tournament)  # one that is over goes with its cards
    computers = 0 if tournament else session.setup.computers
    left = computers_before(computers)
    seats = (*[COMPUTER] * left, *seats, *[COMPUTER] * (computers - left)) or (COMPUTER,)
    start = replace(state.game.position, bankrolls=tuple(each.bankroll_cents for each in people))
    round = Round(
        number=session.rounds + 1,
        people=tuple(people),
        seats=tuple(map(SeatFacts.of, seats)),
        unseen=start.unseen,
        is_tournament=tournament is not None,
        is_last_round=tournament is not None and tournament.scoreboard(rules).is_last_round,
    )
    for person in people:  # the round records these from now on
        if person.player is not None and not tournament:
            session = session.with_player(person.player, rebuy_at=None, checks=())
    return _record(session, round, deal(replace(state.game, position=start), seats), [], house)


def make_move(state: TableState, move: Move, house: House) -> TableState:
    """Play a person's move, and go on up to the next decision of a person."""
    session, round = state.session, state.session.round
    game, events = act(state.game, move.action)
    assert round is not None
    session = session.with_player(state.whose_turn, hinted=False)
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
    while move := _computer_move(session, game.position, house):
        moves.append(move)
        game, more = act(game, move.action)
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
    changes = {
        "round": round.model_copy(update=facts),
        "rounds": round.number if result else session.rounds,
        "deadline": None,
    }
    session = _with_shoe(session, game).model_copy(update=changes)
    if session.tournament:
        session = with_chips_of(game.position, session, house.chart_for(game.position.rules))
        game = replace(game, position=replace(game.position, bankrolls=session.bankrolls))
    else:
        for owner, player_id in enumerate(session.round_players):
            assert player_id is not None
            session = _with_money(session, player_id, game.position.seen_by(owner))
    return TableState(session, game, events)


def _computer_move(session: Session, position: Position, house: House) -> Move | None:
    """Return the next move, if it is a computer player's or a tournament opponent's."""
    if position.active is None:
        return None
    if (owner := position.hand.owner) is None:
        return Move(action=house.chart_for(position.rules).play(position))
    if session.tournament and (opponent := session.tournament.entrants[owner].opponent):
        action = opponents_move(session, opponent, position, house.chart_for(position.rules))
        return Move(action=action, owner=owner)
    return None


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
