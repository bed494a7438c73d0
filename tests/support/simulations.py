"""Short simulations for the planner, and the results of a made-up game whose edges are known."""

from dataclasses import replace
from math import exp, sqrt

from bj_tui.services import workbench
from bj_tui.services.simulation import Simulator
from bj_tui.simulation.results import Sums

FREQUENCIES = {count: exp(-abs(count) / 2) / 4.08 for count in range(-12, 13)}


def tally_of(rounds, at_zero=-0.002, noise=None):
    """A game that gains half a point a count, with a variance of 1.3."""
    tally = {}
    for count, frequency in FREQUENCIES.items():
        n = round(rounds * frequency)
        total = n * (at_zero + 0.005 * count) + (noise.gauss(0, sqrt(1.3 * n)) if noise else 0)
        tally[count] = Sums(n, round(10 * total), 130 * n)
    return tally


def shorten_simulations(monkeypatch):
    """Make the planner's runs 300,000 hands in all, seeded, and with no workers."""
    for name in ("tallies", "paired"):

        def seeded(simulator, game, run, simulate=getattr(Simulator, name)):  # noqa: B008
            return simulate(simulator, game, replace(run, seed=run.rounds + game.is_check, jobs=1))

        monkeypatch.setattr(Simulator, name, seeded)
    for name, hands in (("_FIRST", 200_000), ("_FURTHER", 100_000), ("_PAIRED", 1000)):
        monkeypatch.setattr(workbench, f"{name}_HANDS", hands)
