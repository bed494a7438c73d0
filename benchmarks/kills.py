"""Kills the game many times over, and fails at the first difference from an unbroken one."""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.support.kills import kill_again_and_again

KILLS_A_GAME = 100


def game(seed):
    with tempfile.TemporaryDirectory() as folder:
        return kill_again_and_again(Path(folder), KILLS_A_GAME, seed)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(game, range(int(sys.argv[1]) // KILLS_A_GAME)))
    outcomes = sum((outcomes for outcomes, _ in results), Counter())
    print(f"{outcomes.total()} kills in {sum(rounds for _, rounds in results)} rounds")
    for instant, count in outcomes.most_common():
        print(f"{count:6}  {instant}")
    print("No action was lost, repeated or undone.")
