"""What to simulate. It needs no NumPy."""

from dataclasses import dataclass

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Chart
from bj_tui.refusal import Reason, Refusal
from bj_tui.training.indices import IndexPlay
from bj_tui.training.ramp import Ramp

MAX_ROUNDS = 100_000_000_000  # hours on a few cores, for an error of 0.0004 points
MAX_JOBS = 256


@dataclass(frozen=True)
class Plan:
    rules: Rules
    chart: Chart
    rounds: int
    seed: int
    ramp: Ramp | None = None  # None bets the minimum throughout
    indices: tuple[IndexPlay, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MAX_ROUNDS:
            value = str(self.rounds)
            raise Refusal(Reason.BAD_VALUE, key="rounds", value=value, low=1, high=MAX_ROUNDS)

    def bet(self, true_count: int) -> Cents:
        return self.ramp.bet(true_count, self.rules) if self.ramp else self.rules.min_cents
