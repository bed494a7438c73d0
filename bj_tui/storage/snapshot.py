"""What a running game remembers of its session, and whether one such memory includes another."""

from contextlib import suppress
from typing import NamedTuple

from bj_tui.refusal import Refusal
from bj_tui.storage import rows
from bj_tui.storage.round_records import Round
from bj_tui.storage.rows import Row, SessionRow
from bj_tui.storage.session_records import Session

ROUNDS_HELD = rows.PAGE


class Snapshot(NamedTuple):
    """A session at one revision, with its most recent finished rounds."""

    row: SessionRow
    session: Session
    rounds: dict[int, Row]  # by number

    def after(self, earlier: "Snapshot") -> "Snapshot":
        """Return this snapshot with the rounds of an earlier one too, up to the limit."""
        rounds, before, now = earlier.rounds | self.rounds, earlier.session, self.session
        for number in range(first_round_held(before.rounds), first_round_held(now.rounds)):
            rounds.pop(number, None)
        return self._replace(rounds=rounds)

    def follows(self, earlier: "Snapshot") -> bool:
        """Return whether play could have led here from `earlier`, with nothing undone.

        A higher revision does not prove it, since someone may have played on from an older save.
        """
        new, old = self.row, earlier.row
        if new.revision == old.revision:
            return new.state == old.state
        return (
            new.revision > old.revision
            and new.played_at >= old.played_at
            and self.includes(earlier) is not False
            and self.has_stakes_of(earlier)
        )

    def includes(self, other: "Snapshot") -> bool | None:
        """Return whether every card and move of `other` is here. None means that it is unknown.

        One round is enough to compare, because it records the money and the shoe that it began
        with. The answer is unknown if that round is lost, or too old to be held.
        """
        ours, theirs = self.session, other.session
        if ours.rounds < theirs.rounds or ours.shuffles < theirs.shuffles:
            return False
        number = theirs.round.number if theirs.round else theirs.rounds
        if number == 0:
            return True
        if (our_round := self._round(number)) and (their_round := other._round(number)):
            return our_round.continues(their_round)
        return None if number <= ours.rounds else False

    def has_stakes_of(self, other: "Snapshot") -> bool:
        """Return whether all that `other` made final between deals is here.

        That is every rebuy, the start of a tournament, and the bets on its next round.
        """
        ours, theirs = _rebuys(self.session), _rebuys(other.session)
        has_rebuys = all(ours.get(name, 0) >= count for name, count in theirs.items())
        return has_rebuys and self._has_tournament_bets_of(other.session)

    def rounds_in_common(self, other: "Snapshot") -> int:
        """Return how many finished rounds are known to be the same in both."""
        for number in range(min(self.session.rounds, other.session.rounds), 0, -1):
            ours, theirs = self._round(number), other._round(number)
            if not (ours and theirs) or ours.continues(theirs):
                return number
        return 0

    def _has_tournament_bets_of(self, other: Session) -> bool:
        if other.mid_hand or (theirs := other.running_tournament) is None:
            return True
        if round := self._round(other.rounds + 1):
            players = [each.player for each in round.people] if round.is_tournament else []
            bets = tuple(map(round.stake_cents, range(len(players))))
        elif self.session.rounds == other.rounds and (ours := self.session.running_tournament):
            players, bets = ours.players, ours.bets
        else:
            return self.session.rounds > other.rounds  # their round is lost, or too old to be held
        return players == theirs.players and all(
            their_bet in (0, bet) for their_bet, bet in zip(theirs.bets, bets, strict=True)
        )

    def _round(self, number: int) -> Round | None:
        if self.session.round and self.session.round.number == number:
            return self.session.round
        if (row := self.rounds.get(number)) and not rows.is_lost(row):
            with suppress(Refusal):  # a round that cannot be read must not stop play
                return rows.round_from(row, self.row.name)
        return None


def first_round_held(finished: int) -> int:
    """Return the number of the oldest round that is remembered once so many are finished."""
    return max(finished - ROUNDS_HELD + 1, 1)


def _rebuys(session: Session) -> dict[str | None, int]:
    return {
        player.membership.name if player.membership else None: player.rebuys
        for player in session.players
    }
