"""Kills the game many times over, and fails at the first difference from an unbroken one.

python -m benchmarks.kills KILLS
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.support.kills import OrdinaryGame, TournamentGame, kill_again_and_again

KILLS_A_GAME = 50


def game(seed):
    kind = OrdinaryGame if seed % 2 else TournamentGame
    with tempfile.TemporaryDirectory() as folder:
        return kill_again_and_again(Path(folder), KILLS_A_GAME, seed, kind)


if __name__ == "__main__":
    stages, instants = Counter(), Counter()
    with ProcessPoolExecutor() as pool:
        for at_stages, at_instants in pool.map(game, range(int(sys.argv[1]) // KILLS_A_GAME)):
            stages += at_stages
            instants += at_instants
            print(f"{stages.total()} kills", flush=True)
    for counts in (stages, instants):
        print(*(f"{count:6}  {when}\n" for when, count in counts.most_common()), sep="")
    print("No action was lost, repeated or undone.")
