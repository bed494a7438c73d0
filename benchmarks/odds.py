"""How fast the odds are at the classic table, beside a plain recursion: python -m benchmarks.odds

Times are the processor's, over all threads, and the best of several.
"""

from functools import partial
from itertools import combinations_with_replacement
from statistics import median
from time import process_time
from timeit import repeat

from benchmarks import recursion
from bj_tui.game.cards import VALUE_NAMES, Card, format_cards, is_natural
from bj_tui.game.position import Action, Position
from bj_tui.game.rules import FIRST_TABLES, NAMED_TABLES, Rules
from bj_tui.odds.derivation import derive_chart
from bj_tui.odds.situations import situation
from bj_tui.odds.valuation import evaluate


def seconds(work, *arguments, times=3) -> float:
    """Return the least processor time that `work` takes in several calls."""
    return min(repeat(partial(work, *arguments), timer=process_time, number=1, repeat=times))


def label(position: Position) -> str:
    return f"{format_cards(position.hand.cards)} v {position.dealer[0]}"


def main() -> None:
    rules, cards = Rules(), [Card(name) for name in VALUE_NAMES]
    hands = [hand for hand in combinations_with_replacement(cards, 2) if not is_natural(hand)]
    positions = [situation(rules, hand, up) for hand in hands for up in cards]
    first = seconds(evaluate, positions[0], times=1)
    times = {position: seconds(evaluate, position) for position in positions}
    slowest = sorted(times, key=times.__getitem__)[-6:]
    plain_times = {position: seconds(recursion.values, position, times=2) for position in slowest}
    worst, plain_worst = slowest[-1], max(slowest, key=plain_times.__getitem__)
    plain = plain_times[plain_worst]
    ours, theirs = evaluate(worst).ev, recursion.values(worst)
    assert all(abs(ours[move] - theirs[move]) < 1e-9 for move in theirs.keys() - {Action.SPLIT})
    chart = seconds(derive_chart, rules, times=5)

    for name, taken, note in (
        (f"recursion's worst, {label(plain_worst)}", plain, ""),
        (
            f"engine's worst, {label(worst)}",
            times[worst],
            f"{plain / times[worst]:.0f} times as fast (target 100)",
        ),
        (f"median of {len(times)}", median(times.values()), "(target about 1 ms)"),
        ("first call, set-up included", first, ""),
        ("chart and house edge", chart, f"{plain / chart:.1f} times as fast (target 10)"),
    ):
        print(f"{name:28}{1000 * taken:9.2f} ms  {note}")

    print()
    charts = {name: seconds(derive_chart, table, times=5) for name, table in NAMED_TABLES.items()}
    for name, taken in charts.items():
        ratio = taken / charts["vegas-strip"]
        note = "" if name in FIRST_TABLES else f"{ratio:.2f} of vegas-strip's (target 3 at most)"
        print(f"{'chart, ' + name:28}{1000 * taken:9.2f} ms  {note}")


if __name__ == "__main__":
    main()
