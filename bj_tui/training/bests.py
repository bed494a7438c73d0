"""A session's personal records."""

from collections.abc import Iterable
from typing import NamedTuple

from bj_tui.game.money import Cents


class Feat(NamedTuple):
    """What a round did towards them."""

    net: Cents
    bankroll: Cents
    decisions: int
    slips: int  # mistakes and hints: either ends a run


class Bests(NamedTuple):
    best_win: Cents = 0
    peak_bankroll: Cents = 0
    longest_run: int = 0  # of right decisions, over whole rounds
    run: int = 0  # the one that is going on
    run_to_beat: int = 0  # the longest before it

    def after(self, feats: Iterable[Feat]) -> "Bests":
        win, peak, longest, run, to_beat = self
        for net, bankroll, decisions, slips in feats:
            run, to_beat = (0, longest) if slips else (run + decisions, to_beat)
            win, peak, longest = max(win, net), max(peak, bankroll), max(longest, run)
        return Bests(win, peak, longest, run, to_beat)

    def news_since(self, before: "Bests") -> dict[str, int]:
        """A run is news once, as it passes the old record."""
        fell = {
            "longest_run": before.run_to_beat > 0 and before.run <= before.run_to_beat < self.run,
            "best_win": self.best_win > before.best_win,
            "peak_bankroll": self.peak_bankroll > before.peak_bankroll,
        }
        return {name: getattr(self, name) for name in fell if fell[name]}
