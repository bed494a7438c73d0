"""Decides what the planner simulates next, and gathers the results as they come."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from bj_tui.services.planning import Evidence, Outlook
from bj_tui.services.simulation import (
    GameResults,
    Scenario,
    SimulatedGame,
    SimulationRun,
    Simulator,
)
from bj_tui.simulation.pairing import PairedResults
from bj_tui.simulation.results import rounds_in

# The first pass gives a rough figure for every game, and the second a SCORE within about 1.
_FIRST_HANDS, _FURTHER_HANDS = 15_000_000, 85_000_000
_PAIRED_HANDS = 60_000_000  # for the cost of judging the decks, within about a point


class Job(NamedTuple):
    """One run of the simulator."""

    game: SimulatedGame
    hands: int
    is_paired: bool = False


class Workbench:
    """The simulations behind the plans on a screen. Only `steps` may run in another thread."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self.evidence = simulator, Evidence()
        self._done: set[Job] = set()
        self.indices_done: dict[SimulatedGame, float | None] = {}  # as in `GameResults`

    def next_job(
        self, scenarios: Sequence[Scenario], outlooks: Sequence[Outlook | None], running: Job | None
    ) -> Job | None:
        """Return the most urgent job for these scenarios, if any is left. The last comes first."""
        checks = [each.fit.check for each in outlooks if each and each.fit]
        games = [*(each.game for each in reversed(scenarios)), *reversed(checks)]
        current = scenarios[-1].game
        jobs = (
            *(Job(game, 0) for game in games),  # which only reads the cache
            *(Job(game, _FIRST_HANDS) for game in games),
            *[Job(current, _PAIRED_HANDS, is_paired=True)] * current.judges_decks,
            *(Job(game, _FURTHER_HANDS) for game in games),
        )
        due = [job for job in jobs if job not in self._done]
        # A look in the cache for a check is not worth stopping a run for.
        if running and running == next((j for j in due if j.hands or not j.game.is_check), None):
            return running
        return next(iter(due), None)

    def steps(self, job: Job) -> Generator[GameResults | PairedResults, None, None]:
        """Do a job, yielding its results so far."""
        if job.is_paired:
            run = SimulationRun(job.hands // job.game.seating.seats)
            return self._simulator.paired(job.game, run)
        return self._simulator.sharpen(job.game, job.hands)

    def take(self, job: Job, step: GameResults | PairedResults) -> None:
        """Add a step of a job to the evidence."""
        game = job.game
        if isinstance(step, PairedResults):
            self.evidence.pairs[game] = step
            return
        # A check of only a few rounds would turn good plans down by chance.
        fewest = _FIRST_HANDS // game.seating.seats if game.is_check else 1
        if rounds_in(step.tally) >= fewest:
            self.evidence.tallies[game], self.indices_done[game] = step.tally, step.indices_done

    def finish(self, job: Job) -> None:
        """Take note that a job has ended, so that it is not started again."""
        self._done.add(job)

    def ask_for_more(self) -> None:
        """Make every job due again, so that more rounds are added."""
        self._done = {job for job in self._done if job.is_paired}
