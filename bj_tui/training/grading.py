"""The right move by each standard, and what another costs."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bj_tui.game.cards import count_values, full_counts
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.odds.chart import Chart
from bj_tui.odds.valuation import evaluate
from bj_tui.odds.values import TIE, Valuation
from bj_tui.training.counting import floored_true_count
from bj_tui.training.indices import IndexPlay, governing_play, hi_lo_play
from bj_tui.training.standard import Standard

_evaluate = lru_cache(maxsize=16)(evaluate)  # a decision is valued for advice, then for its grade


@dataclass(frozen=True)
class Advice:
    position: Position
    standard: Standard
    best: Action
    shoe: Valuation  # on the unseen cards
    basis: Valuation  # what the standard judges by: a fresh shoe for basic strategy
    index_play: IndexPlay | None = None

    @property
    def shoe_prefers(self) -> Action | None:
        """A move that these unseen cards favour over the standard's."""
        better = self.shoe.ev[self.shoe.best] > self.shoe.ev[self.best] + TIE
        return self.shoe.best if better else None


class Mistake(NamedTuple):
    advice: Advice
    action: Action
    cost: Cents


@dataclass(frozen=True)
class Judge:
    standard: Standard
    chart: Chart
    indices: tuple[IndexPlay, ...] = ()

    def advise(self, position: Position) -> Advice:
        shoe = _evaluate(position)
        basis = _evaluate(off_a_fresh_shoe(position)) if self.standard == "basic" else shoe
        index_play = governing_play(position, self.chart, self.indices)
        return Advice(position, self.standard, self.move(position), shoe, basis, index_play)

    def move(self, position: Position) -> Action:
        if self.standard == "perfect":
            return _evaluate(position).best
        if self.standard == "hi-lo":
            return hi_lo_play(position, self.chart, self.indices, floored_true_count(position))
        return self.chart.play(position)

    def cost(self, position: Position, action: Action) -> Cents | None:
        """What the move gave up, or None if it was no mistake."""
        best = self.move(position)
        if action is best:
            return None
        ev = _evaluate(off_a_fresh_shoe(position) if self.standard == "basic" else position).ev
        given_up = ev[best] - ev[action]
        # Hi-Lo is a discipline: leaving it is a mistake even when these cards happen to forgive it.
        if given_up <= TIE and self.standard != "hi-lo":
            return None
        return round(position.hand.bet * max(given_up, 0))

    def mistake(self, position: Position, action: Action) -> Mistake | None:
        cost = self.cost(position, action)
        return None if cost is None else Mistake(self.advise(position), action, cost)


def off_a_fresh_shoe(position: Position) -> Position:
    shown = count_values((*position.hand.cards, *position.dealer))
    pairs = zip(full_counts(position.rules.decks), shown, strict=True)
    return replace(position, unseen=tuple(max(full - out, 0) for full, out in pairs))
