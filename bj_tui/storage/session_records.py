"""A session in the save format. Playing alone is a table with one player."""

from dataclasses import replace
from os import urandom
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from bj_tui.game import daily
from bj_tui.game.bets import SPOTS, bets_in, circles_for
from bj_tui.game.cards import count_values
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Position
from bj_tui.game.round import Advance, Game
from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.game.shoe import Shoe
from bj_tui.parsing.names import look_alike
from bj_tui.storage.records import (
    MAX_TIME,
    Amount,
    Moment,
    Name,
    Record,
    Setup,
    Signed,
    require,
    stored_cards,
)
from bj_tui.storage.round_records import CountCheck, Person, Round
from bj_tui.storage.talk_records import Messages
from bj_tui.storage.tournament_records import Entrant, Tournament, TournamentProposal

SetbackKind = Literal[
    "copy",  # the session is back at its spare copy
    "put_back",  # it is back at an older save that someone put in place
    "restored",  # it is as a running game last saw it
    "replaced",  # play went on from an older save, and replaced what a running game had seen
    "gaps",  # it is where it was, but its history lacks rounds
]

MISSES_TO_IDLE = 2

_EARLIER_SETBACKS_KEPT = 4  # for a player who stays away: those that went furthest back


class Setback(Record):
    """A time when a session lost something, or may have. Each of its players is told."""

    id: str
    kind: SetbackKind
    rounds: Amount  # the finished rounds that stand
    played_at: Annotated[float, Field(ge=0, lt=MAX_TIME)]  # the time of the last play that stands
    missing_rounds: Amount = 0  # from the history; the bankrolls still include them

    @classmethod
    def new(cls, kind: SetbackKind, rounds: int, played_at: float, missing: int = 0) -> "Setback":
        """Return a setback with an id of its own."""
        played_at = min(max(played_at, 0), MAX_TIME - 1)  # that column has no checksum
        id = urandom(4).hex()
        return cls(id=id, kind=kind, rounds=rounds, played_at=played_at, missing_rounds=missing)


class Membership(Record):
    """What a player has only at a shared table: a name, a login and settings."""

    name: Name
    login: Annotated[str, Field(pattern="^[0-9a-f]*$")] = ""  # the newest, which alone may act
    login_at: FiniteFloat = 0  # when `login` was set; each time is later than the one before
    ready: Person | None = None  # once they are ready, their entry in the next round
    sits_out: bool = False  # they are ready to watch, not to bet
    has_left: bool = False
    misses: Amount = 0  # the clocks that have run out on them since they last did anything
    settings: dict[str, str | bool] = Field(default_factory=dict)
    tournaments_won: Amount = 0

    @property
    def is_idle(self) -> bool:
        """Whether the table has stopped waiting for them."""
        return self.misses >= MISSES_TO_IDLE


class Player(Record):
    """One player's money, next bets, and whatever is waiting to go into a round's record."""

    bankroll_cents: Amount
    net_cents: Signed = 0
    rebuys: Amount = 0
    circles_cents: Annotated[tuple[Amount, ...], Field(min_length=SPOTS, max_length=SPOTS)]
    side_bets_cents: dict[str, Amount] = Field(default_factory=dict)  # on each of their spots
    hinted: bool = False  # advice has been shown on the decision that is pending
    rebuy_at: Moment | None = None  # the time of a rebuy since their last round
    checks: tuple[CountCheck, ...] = ()  # the count checks since their last round
    setbacks: tuple[Setback, ...] = ()  # kept until they have been told, and have played on
    membership: Membership | None = None

    @classmethod
    def new(cls, setup: Setup, membership: Membership | None = None) -> "Player":
        """Return a player who has the buy-in, and the minimum bet in the middle circle."""
        circles = circles_for([setup.rules.min_cents])
        return cls(bankroll_cents=setup.buy_in_cents, circles_cents=circles, membership=membership)


class Session(Record):
    """All that is needed to resume a session. Its earlier rounds are stored apart."""

    setup: Setup
    players: Annotated[tuple[Player, ...], Field(min_length=1)]
    messages: Messages = ()  # the latest talk at a shared table
    rounds: Amount = 0  # finished
    shoe: str
    shuffles: Amount
    round: Round | None = None  # the open one, or else the last from this shoe
    deadline: Moment | None = None  # of the turn or the deal, at a shared table
    clock_offset: FiniteFloat = 0  # the time of day less the monotonic time, when that was set
    tournament: Tournament | None = None
    proposal: TournamentProposal | None = None

    @property
    def player(self) -> Player:
        """The only player, at a table of one's own."""
        return self.players[0]

    @property
    def is_shared(self) -> bool:
        return self.setup.clock_seconds is not None

    @property
    def mid_hand(self) -> bool:
        """Whether a round has been dealt and is not finished."""
        return self.round is not None and self.round.result is None

    @property
    def is_contest(self) -> bool:
        """Whether this is a daily challenge or a tournament of one's own, and so has an end."""
        return bool(self.setup.day or (self.tournament and not self.is_shared))

    @property
    def is_over(self) -> bool:
        """Whether this is a daily challenge, or a tournament of one's own, with no rounds left."""
        if self.tournament:
            return not (self.is_shared or self.running_tournament)
        return self.setup.day is not None and self.rounds >= daily.ROUNDS

    @property
    def running_tournament(self) -> Tournament | None:
        """The tournament, unless it is over."""
        tournament = self.tournament
        is_over = tournament and tournament.scoreboard(self.setup.rules).is_over
        return None if is_over else tournament

    @property
    def uses_chips(self) -> bool:
        """Whether bets come from a tournament's chips, and not from the bankrolls."""
        return (self.running_tournament if self.is_shared else self.tournament) is not None

    @property
    def to_bet(self) -> int | None:
        """The entrant whose turn it is to bet in a tournament, if any."""
        if self.tournament is None or self.mid_hand:
            return None
        return self.tournament.scoreboard(self.setup.rules).next_to_bet(self.tournament.bets)

    @property
    def player_ids(self) -> list[PlayerId]:
        return [*map(PlayerId, range(len(self.players)))]

    def player_called(self, name: str) -> PlayerId:
        """Return the id of the player with exactly this name, who must exist."""
        return PlayerId(self.names.index(name))

    @property
    def round_players(self) -> list[PlayerId | None]:
        """The id of each person in the round on the felt, by owner. An opponent has none."""
        if self.tournament:
            return self.tournament.players
        return [person.player for person in self.round.people] if self.round else [FIRST_PLAYER]

    @property
    def round_names(self) -> tuple[str, ...]:
        """The name of each person in the round on the felt, by owner."""
        if self.tournament:
            return tuple(map(self.name_of, self.tournament.entrants))
        return tuple(map(self.name_of, self.round.people if self.round else ())) or (self.names[0],)

    @property
    def seated(self) -> list[PlayerId]:
        """The ids of a shared table's players, leaving out those who have left it."""
        return [player_id for player_id in self.player_ids if not self.member(player_id).has_left]

    @property
    def names(self) -> list[str]:
        """The name of everyone who has played at this shared table, indexed by id."""
        return [player.membership.name for player in self.players if player.membership]

    @property
    def setbacks(self) -> list[Setback]:
        """The setbacks that any player may still have to be told of."""
        return list(dict.fromkeys(each for player in self.players for each in player.setbacks))

    def name_of(self, who: Person | Entrant) -> str:
        """Return an opponent, or a player's name. A player who is alone is "You"."""
        if who.player is None:
            return who.opponent or ""
        return self.member(who.player).name if self.is_shared else "You"

    def name_like(self, name: str) -> str | None:
        """Return the name of another player that could be mistaken for this one, if any."""
        return next((each for each in self.names if each != name and look_alike(each, name)), None)

    def member(self, player_id: PlayerId) -> Membership:
        """Return a player's membership of this table, which must be a shared one."""
        membership = self.players[player_id].membership
        assert membership is not None
        return membership

    def with_player(self, player_id: PlayerId, **changes: object) -> "Session":
        """Return a copy in which these fields of one player are changed."""
        players = list(self.players)
        players[player_id] = players[player_id].model_copy(update=changes)
        return self.model_copy(update={"players": tuple(players)})

    def with_member(self, player_id: PlayerId, **changes: object) -> "Session":
        """Return a copy in which these fields of one player's membership are changed."""
        return self.with_player(
            player_id, membership=self.member(player_id).model_copy(update=changes)
        )

    def with_tournament(self, tournament: Tournament | None) -> "Session":
        """Return a copy that holds this tournament."""
        return self.model_copy(update={"tournament": tournament})

    def with_entrant(self, player_id: PlayerId, **changes: object) -> "Session":
        """Change these fields of a player's entry in the running tournament, if they have one."""
        tournament = self.running_tournament
        if tournament is None or (number := tournament.entrant_of(player_id)) is None:
            return self
        return self.with_tournament(tournament.with_entrant(number, **changes))

    def with_setback(self, setback: Setback) -> "Session":
        """Return a copy in which every player is to be told of this.

        The clock stops, nobody is ready and no tournament is proposed, so that the table does not
        play on by itself before a game that remembers more has restored it.
        """
        session = self.model_copy(update={"deadline": None, "proposal": None})
        for player_id, player in zip(self.player_ids, self.players, strict=True):
            earlier = sorted(player.setbacks, key=lambda each: each.rounds)[:_EARLIER_SETBACKS_KEPT]
            kept = (*(each for each in player.setbacks if each in earlier), setback)
            session = session.with_player(player_id, setbacks=kept)
            if player.membership:
                session = session.with_member(player_id, ready=None)
        return session

    @property
    def bankrolls(self) -> tuple[int, ...]:
        """The bankroll or the chips of each person in the round on the felt, by owner."""
        entrants, uses_chips = self.tournament.entrants if self.tournament else (), self.uses_chips
        return tuple(
            entrants[owner].chips_cents
            if uses_chips or player_id is None
            else self.players[player_id].bankroll_cents
            for owner, player_id in enumerate(self.round_players)
        )

    def bought_in_cents(self, player: Player) -> int:
        """Return the buy-in and all of this player's rebuys."""
        return self.setup.buy_in_cents * (1 + player.rebuys)

    def game(self) -> Game:
        """Rebuild the game as it was left. Raise one of UNREADABLE if it does not add up."""
        return self.replay().game

    def replay(self) -> Advance:
        """Rebuild the game as `game` does, with the events of the round on the felt."""
        rules, round = self.setup.rules, self.round
        shoe = Shoe(self.setup.shuffler, stored_cards(self.shoe), self.shuffles)
        self._check_players()
        game, events = (
            round.replay(rules)
            if round
            else Advance(Game(Position(rules, (), count_values(shoe.cards)), shoe), [])
        )
        if self.tournament:
            self.tournament.check(game.position, self.rounds)
        position = replace(game.position, bankrolls=self.bankrolls)
        hidden = (*shoe.cards, game.hole) if game.hole else shoe.cards
        require(position.unseen == count_values(hidden), "shoe")
        require(bool(round or self.tournament) or len(hidden) == rules.shoe_size, "shoe")
        staked = {
            player_id: position.seen_by(owner).staked
            for owner, player_id in enumerate(self.round_players)
            if not self.tournament
        }
        for player_id, player in zip(self.player_ids, self.players, strict=True):
            ledger = self.bought_in_cents(player) + player.net_cents
            require(player.bankroll_cents + staked.get(player_id, 0) == ledger, "bankroll_cents")
            require(not any(bet % DOLLAR for bet in bets_in(player.circles_cents)), "circles_cents")
        last = round.number if round else self.rounds
        require(self.rounds == (last - 1 if self.mid_hand else last), "rounds")
        require(self.setup.buy_in_cents >= rules.min_cents, "buy_in_cents")
        return Advance(replace(game, position=position, shoe=shoe), events)

    def _check_players(self) -> None:
        """Raise a ValueError unless all that names a player agrees on who they are."""
        tournament, round = self.tournament, self.round
        playing = [each for each in self.round_players if each is not None]
        accepted = self.proposal.accepted if self.proposal else ()
        require(max(*playing, *accepted, 0, 0) < len(self.players), "players")
        require(len(set(self.names)) == (len(self.players) if self.is_shared else 0), "players")
        require(round is None or round.is_tournament == bool(tournament), "tournament")
        require(not self.proposal or (self.is_shared and not self.uses_chips), "proposal")
        if tournament:
            require(0 < len(set(playing)) == len(playing), "tournament.entrants")
            require((tournament.level is None) == self.is_shared, "tournament.level")
            require(not self.setup.day, "tournament")
        if tournament and round:
            require([each.player for each in round.people] == tournament.players, "people")
