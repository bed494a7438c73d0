"""Finding the right move by each standard, and what a different move costs."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bj_tui.game.cards import count_values, full_counts
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.odds.chart import Chart
from bj_tui.odds.valuation import evaluate
from bj_tui.odds.values import TIE, Valuation
from bj_tui.training.counting import System
from bj_tui.training.indices import IndexPlay, counted_play, plays_for
from bj_tui.training.standard import Standard

_evaluate = lru_cache(maxsize=16)(evaluate)  # a decision is valued for advice, then for its grade


@dataclass(frozen=True)
class Advice:
    """The right move in a position, with the figures that explain it."""

    position: Position
    standard: Standard
    best: Action
    shoe_odds: Valuation  # on the real unseen cards
    standard_odds: Valuation  # those that the standard uses: off a fresh shoe for basic strategy
    system: System | None = None  # the counting system that the standard uses
    plays: tuple[IndexPlay, ...] = ()  # the index plays that apply to this position, in order

    @property
    def count(self) -> float:
        """The count that the index plays were compared with, or 0 if there is no system."""
        return self.system.reading(self.position) if self.system else 0

    @property
    def index_play(self) -> IndexPlay | None:
        """The index play that gives the best move, or else the one with the lowest index."""
        made = (play for play in self.plays if play.action is self.best)
        return next(made, min(self.plays, key=lambda play: play.index, default=None))

    @property
    def shoe_prefers(self) -> Action | None:
        """The move that is better than the advised one on the real unseen cards, if any."""
        better = self.shoe_odds.ev[self.shoe_odds.best] > self.shoe_odds.ev[self.best] + TIE
        return self.shoe_odds.best if better else None


class Mistake(NamedTuple):
    """A wrong move, and the expected value that it gave up."""

    advice: Advice
    action: Action
    cost: Cents


class OffIndex(NamedTuple):
    """A counter's move that went against the index, but was no worse on the real cards."""

    advice: Advice
    action: Action


@dataclass(frozen=True)
class Judge:
    """Advises and grades moves at one table, by one standard."""

    standard: Standard
    chart: Chart
    system: System | None = None
    indices: tuple[IndexPlay, ...] = ()

    def advise(self, position: Position) -> Advice:
        """Return the right move, with its odds."""
        shoe = _evaluate(position)
        basis = _evaluate(off_a_fresh_shoe(position)) if self.standard == "basic" else shoe
        plays = tuple(plays_for(position, self.chart, self.indices))
        return Advice(position, self.standard, self.move(position), shoe, basis, self.system, plays)

    def move(self, position: Position) -> Action:
        """Return just the right move, which is faster than `advise`."""
        if self.standard == "perfect":
            return _evaluate(position).best
        if self.system:
            return counted_play(position, self.chart, self.indices, self.system.reading(position))
        return self.chart.play(position)

    def accepts(self, position: Position, action: Action) -> bool:
        """Return whether this is the right move or, for a counter, what a careful person does."""
        if not self.system:
            return action is self.move(position)
        return any(
            action is counted_play(position, self.chart, self.indices, count)
            for count in self.system.careful_readings(position)
        )

    def cost(self, position: Position, action: Action) -> Cents | None:
        """Return the expected value that the move gave up, or None if it was no mistake."""
        if self.accepts(position, action):
            return None
        ev = _evaluate(off_a_fresh_shoe(position) if self.standard == "basic" else position).ev
        given_up = ev[self.move(position)] - ev[action]
        return round(position.hand.bet * given_up) if given_up > TIE else None

    def mistake(self, position: Position, action: Action) -> Mistake | None:
        """Return the mistake that this move is, or None if it is not one."""
        cost = self.cost(position, action)
        return None if cost is None else Mistake(self.advise(position), action, cost)

    def off_index(self, position: Position, action: Action) -> OffIndex | None:
        """Return the move as an `OffIndex`, or None if it is right or a real mistake."""
        if not self.system or self.accepts(position, action):
            return None
        is_mistake = self.cost(position, action) is not None
        return None if is_mistake else OffIndex(self.advise(position), action)


def off_a_fresh_shoe(position: Position) -> Position:
    """Return the position as if only the active hand and the up card had left the shoe."""
    shown = count_values((*position.hand.cards, *position.dealer))
    pairs = zip(full_counts(position.rules.decks), shown, strict=True)
    return replace(position, unseen=tuple(max(full - out, 0) for full, out in pairs))
