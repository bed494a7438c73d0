"""Index plays: how long they take, and a second method beside them: python -m benchmarks.indices

The second method values 1,000 dealt hands for each play, and takes some minutes. Give a table
and a system to compare those alone.
"""

import sys
from statistics import mean
from time import process_time

from bj_tui.game.rules import NAMED_TABLES
from bj_tui.odds.derivation import derive_chart
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.index_derivation import derive_indices
from bj_tui.training.index_sets import short_set
from bj_tui.wording.advice import situation_name
from tests.support.sampled_indices import sampled_index


def times() -> None:
    """Print the processor time to derive the indices of each table and system."""
    taken = {}
    for table, rules in NAMED_TABLES.items():
        chart = derive_chart(rules)
        for name, system in SYSTEMS.items():
            start = process_time()
            list(derive_indices(rules, chart, system))
            taken[table, name] = process_time() - start
    ranked = sorted(taken.values())
    print(f"{len(ranked)} sets: median {ranked[len(ranked) // 2]:.2f} s,", end=" ")
    print(f"slowest {ranked[-1]:.2f} s {max(taken, key=taken.get)} (target 2)")


def compare(table: str, name: str) -> None:
    """Print each derived index beside the one that sampling finds."""
    rules, system = NAMED_TABLES[table], SYSTEMS[name]
    chart = derive_chart(rules)
    *_, sheet = derive_indices(rules, chart, system)
    gaps = []
    for play in short_set(sheet.plays, rules, name):
        found, error = sampled_index(rules, chart, system, play, 1000)
        gaps.append(abs(found - play.index))
        label = f"{situation_name(play.cell)}, {play.action}"
        print(f"  {label:26}{play.index:+5}{found:+7.1f} ± {error:.1f}")
    print(f"{table}, {name}: mean gap {mean(gaps):.1f}, widest {max(gaps):.1f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        compare(*sys.argv[1:])
    else:
        times()
        for table, other in (("single-deck", "zen"), ("downtown", "ko")):
            compare(table, "hi-lo")
            compare(table, other)
