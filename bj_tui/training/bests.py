"""A session's personal records."""

from collections.abc import Iterable
from typing import NamedTuple

from bj_tui.game.money import Cents


class RoundFigures(NamedTuple):
    """The figures of one round that count towards the records."""

    net: Cents
    bankroll: Cents
    decisions: int
    slips: int  # mistakes and hints; either one ends a run of right decisions


class Bests(NamedTuple):
    """A player's records in one session."""

    best_win: Cents = 0
    peak_bankroll: Cents = 0
    longest_run: int = 0  # of right decisions, over whole rounds
    run: int = 0  # the current run
    run_to_beat: int = 0  # the longest run before the current one

    def after(self, feats: Iterable[RoundFigures]) -> "Bests":
        """Return the records after these rounds."""
        win, peak, longest, run, to_beat = self
        for net, bankroll, decisions, slips in feats:
            run, to_beat = (0, longest) if slips else (run + decisions, to_beat)
            win, peak, longest = max(win, net), max(peak, bankroll), max(longest, run)
        return Bests(win, peak, longest, run, to_beat)

    def broken_since(self, before: "Bests") -> dict[str, int]:
        """Return the records that were broken since `before`, with their new values.

        A run is reported only once, as it passes the old record.
        """
        broken = {
            "longest_run": before.run_to_beat > 0 and before.run <= before.run_to_beat < self.run,
            "best_win": self.best_win > before.best_win,
            "peak_bankroll": self.peak_bankroll > before.peak_bankroll,
        }
        return {name: getattr(self, name) for name in broken if broken[name]}
