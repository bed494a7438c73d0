"""A tournament in the save format. Its rounds are stored like any others."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from bj_tui.game.bets import SPOTS
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Position
from bj_tui.game.rules import Rules
from bj_tui.game.seats import PlayerId
from bj_tui.game.tournament import MAX_ENTRANTS, MAX_ROUNDS, Level, Opponent, Scoreboard
from bj_tui.storage.records import Amount, Record, require
from bj_tui.storage.round_records import StoredPlayerId
from bj_tui.training.counting import SystemName

Rounds = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]


class Entrant(Record):
    """A player or a computer opponent in a tournament."""

    player: StoredPlayerId | None = None
    opponent: Opponent | None = None
    chips_cents: Amount  # without what is on the table
    bet_cents: Amount = 0  # on the coming round, once it is final
    house_bet_round: Amount = 0  # the last in which the house bet for them, or 0
    is_helped: bool = False  # by a hint or the coach
    system: SystemName = "hi-lo"  # the count that their moves are graded by
    # The player's ordinary bets, which go back into the circles at the end.
    usual_circles_cents: Annotated[
        tuple[Amount, ...], Field(min_length=SPOTS, max_length=SPOTS)
    ] = (0,) * SPOTS

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        require((self.player is None) != (self.opponent is None), "entrants")
        return self


class TournamentProposal(Record):
    """A tournament that has been proposed at a shared table, and has not started yet."""

    rounds: Rounds
    accepted: Annotated[tuple[StoredPlayerId, ...], Field(min_length=1)]  # the proposer first


class Tournament(Record):
    """A tournament, from its start until the table's next ordinary deal."""

    rounds: Rounds
    level: Level | None = None  # None at a shared table
    seed: Amount  # for all that the opponents do at random
    rounds_before: Amount = 0  # that the session had finished when this started
    entrants: Annotated[tuple[Entrant, ...], Field(min_length=2, max_length=MAX_ENTRANTS)]
    # Everyone's chips at the start, and after each round.
    history: Annotated[tuple[tuple[Amount, ...], ...], Field(min_length=1)]

    def scoreboard(self, rules: Rules) -> Scoreboard:
        """Return the scoreboard after the last finished round."""
        return Scoreboard(rules, self.rounds, self.history)

    @property
    def players(self) -> list[PlayerId | None]:
        """Each entrant's player id, or None for an opponent."""
        return [entrant.player for entrant in self.entrants]

    @property
    def bets(self) -> tuple[int, ...]:
        """Each entrant's bet on the coming round, or 0."""
        return tuple(entrant.bet_cents for entrant in self.entrants)

    def entrant_of(self, player_id: PlayerId) -> int | None:
        """Return a player's number among the entrants, or None if they did not enter."""
        return self.players.index(player_id) if player_id in self.players else None

    def with_entrant(self, number: int, **changes: object) -> "Tournament":
        """Return a copy in which these fields of one entrant are changed."""
        entrants = list(self.entrants)
        entrants[number] = entrants[number].model_copy(update=changes)
        return self.model_copy(update={"entrants": tuple(entrants)})

    def with_chips(self, chips: tuple[int, ...]) -> "Tournament":
        """Return a copy in which the entrants hold these chips, and nobody has a bet waiting."""
        entrants = (
            entrant.model_copy(update={"chips_cents": own, "bet_cents": 0})
            for entrant, own in zip(self.entrants, chips, strict=True)
        )
        return self.model_copy(update={"entrants": tuple(entrants)})

    def check(self, felt: Position, rounds_finished: int) -> None:
        """Raise a ValueError unless the chips and bets fit the position on the felt."""
        count, scoreboard = len(self.entrants), self.scoreboard(felt.rules)
        require(all(len(row) == count for row in self.history), "tournament.history")
        # The history runs on past the stored rounds if the opponents finished by themselves.
        dealt = rounds_finished - self.rounds_before
        require(0 <= dealt <= scoreboard.played <= self.rounds, "tournament.history")
        require(dealt == scoreboard.played or scoreboard.is_over, "tournament.history")
        require(all(max(row) >= felt.rules.min_cents for row in self.history[:-1]), "tournament")
        staked = [felt.seen_by(number).staked for number in range(count)]
        if felt.hands:
            on_felt = tuple(map(sum, zip(felt.bankrolls, staked, strict=True)))
            require(on_felt == self.history[dealt], "tournament.history")
        for number, entrant in enumerate(self.entrants):
            require(entrant.chips_cents + staked[number] == scoreboard.chips[number], "chips_cents")
            is_allowed = felt.rules.min_cents <= entrant.bet_cents <= scoreboard.highest_bet(number)
            is_whole = entrant.bet_cents % DOLLAR == 0
            require(not entrant.bet_cents or (is_allowed and is_whole), "bet_cents")
            usual = entrant.usual_circles_cents
            require(not any(bet % DOLLAR for bet in usual), "usual_circles_cents")
        if felt.active is None and not scoreboard.is_over:
            to_bet = scoreboard.next_to_bet(self.bets)
            require(to_bet is not None and self.players[to_bet] is not None, "bet_cents")
