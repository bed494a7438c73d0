"""A session in the save format. Playing alone is a table with one player."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bj_tui.game import daily
from bj_tui.game.bets import SPOTS, bets_in, circles_for
from bj_tui.game.cards import count_values
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Position
from bj_tui.game.round import Game
from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.game.shoe import Shoe
from bj_tui.storage.records import (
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


class Membership(Record):
    """Of a shared table."""

    name: Name
    login: Annotated[str, Field(pattern="^[0-9a-f]*$")] = ""  # the newest, which alone may act
    ready: Person | None = None  # as the next round is to find them
    sits_out: bool = False  # if they are ready
    has_left: bool = False
    settings: dict[str, str | bool] = Field(default_factory=dict)


class Player(Record):
    bankroll_cents: Amount
    net_cents: Signed = 0
    rebuys: Amount = 0
    circles_cents: Annotated[tuple[Amount, ...], Field(min_length=SPOTS, max_length=SPOTS)]
    side_bets_cents: dict[str, Amount] = Field(default_factory=dict)  # on each of their spots
    hinted: bool = False  # advice has been shown on the decision that is pending
    rebuy_at: Moment | None = None  # of one that no round has followed yet
    checks: tuple[CountCheck, ...] = ()  # likewise
    membership: Membership | None = None

    @classmethod
    def new(cls, setup: Setup, membership: Membership | None = None) -> "Player":
        circles = circles_for([setup.rules.min_cents])
        return cls(bankroll_cents=setup.buy_in_cents, circles_cents=circles, membership=membership)


class Session(Record):
    setup: Setup
    players: Annotated[tuple[Player, ...], Field(min_length=1)]
    rounds: Amount = 0  # finished
    shoe: str
    shuffles: Amount
    round: Round | None = None  # the open one, or else the last from this shoe
    deadline: Moment | None = None  # of the turn or the deal, at a shared table

    @property
    def player(self) -> Player:
        """At a table of one's own."""
        return self.players[0]

    @property
    def is_shared(self) -> bool:
        return self.setup.clock_seconds is not None

    @property
    def mid_hand(self) -> bool:
        return self.round is not None and self.round.result is None

    @property
    def is_over(self) -> bool:
        return self.setup.day is not None and self.rounds >= daily.ROUNDS

    @property
    def player_ids(self) -> list[PlayerId]:
        return [*map(PlayerId, range(len(self.players)))]

    def player_called(self, name: str) -> PlayerId:
        """Return the id of the player with exactly this name, who must exist."""
        return PlayerId(self.names.index(name))

    @property
    def round_players(self) -> list[PlayerId]:
        """Which of the players each of the game's people is."""
        return [person.player for person in self.round.people] if self.round else [FIRST_PLAYER]

    @property
    def seated(self) -> list[PlayerId]:
        """The places of a shared table's players, but for those who have left it."""
        return [player_id for player_id in self.player_ids if not self.member(player_id).has_left]

    @property
    def names(self) -> list[str]:
        return [player.membership.name for player in self.players if player.membership]

    def member(self, player_id: PlayerId) -> Membership:
        membership = self.players[player_id].membership
        assert membership is not None
        return membership

    def with_player(self, player_id: PlayerId, **changes: object) -> "Session":
        players = list(self.players)
        players[player_id] = players[player_id].model_copy(update=changes)
        return self.model_copy(update={"players": tuple(players)})

    def with_member(self, player_id: PlayerId, **changes: object) -> "Session":
        return self.with_player(
            player_id, membership=self.member(player_id).model_copy(update=changes)
        )

    @property
    def bankrolls(self) -> tuple[int, ...]:
        """Of the game's people."""
        return tuple(self.players[player_id].bankroll_cents for player_id in self.round_players)

    def bought_in_cents(self, player: Player) -> int:
        return self.setup.buy_in_cents * (1 + player.rebuys)

    def game(self) -> Game:
        """The game as it was left. Raises one of UNREADABLE if money or cards do not add up."""
        rules, round = self.setup.rules, self.round
        shoe = Shoe(self.setup.shuffler, stored_cards(self.shoe), self.shuffles)
        round_players, members = self.round_players, len(self.players) if self.is_shared else 0
        require(
            max(round_players) < len(self.players) and len(set(self.names)) == members, "players"
        )
        game = (
            round.replay(rules).game
            if round
            else Game(Position(rules, (), count_values(shoe.cards)), shoe)
        )
        position = replace(game.position, bankrolls=self.bankrolls)
        hidden = (*shoe.cards, game.hole) if game.hole else shoe.cards
        require(position.unseen == count_values(hidden), "shoe")
        require(round is not None or len(hidden) == rules.shoe_size, "shoe")
        staked = {
            player_id: position.seen_by(owner).staked
            for owner, player_id in enumerate(round_players)
        }
        for player_id, player in zip(self.player_ids, self.players, strict=True):
            ledger = self.bought_in_cents(player) + player.net_cents
            require(player.bankroll_cents + staked.get(player_id, 0) == ledger, "bankroll_cents")
            require(not any(bet % DOLLAR for bet in bets_in(player.circles_cents)), "circles_cents")
        last = round.number if round else self.rounds
        require(self.rounds == (last - 1 if self.mid_hand else last), "rounds")
        require(self.setup.buy_in_cents >= rules.min_cents, "buy_in_cents")
        return replace(game, position=position, shoe=shoe)
