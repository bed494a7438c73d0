"""The bankroll's plot, drawn without an app."""

from itertools import accumulate, pairwise
from random import Random

import pytest

from bj_tui.services.review import Timeline
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.plots import resampled
from bj_tui.ui.widgets.plots import MoneyPlot
from bj_tui.wording.plain_text import to_ascii

LEAVES_RIGHT, ENTERS_LEFT = "─╭╰", "─╮╯"


def plotted(dollars, width, height, rebuys=()):
    plot, canvas = MoneyPlot(), Canvas(width, height, "background", plain=False)
    plot.set_reactive(MoneyPlot.timeline, Timeline([100 * n for n in dollars], [*rebuys], True))
    plot.draw(canvas)
    return ["".join(cell[0] for cell in row).rstrip() for row in canvas.rows]


def walk(rounds):
    chance = Random(rounds)
    return list(accumulate((chance.choice((-10, -5, 5, 10)) for _ in range(rounds)), initial=5000))


def test_a_few_rounds_are_steps_of_one_line():
    assert plotted([100, 120, 80, 90], 22, 7) == [
        "Bankroll  $90",
        "$120 ┤    ╭───╮",
        "     │    │   │",
        "$100 ┤────╯┄┄┄│┄┄┄┄┄┄┄",
        "     │        │   ╭──●",
        " $80 ┤        ╰───╯",
        "              3 rounds",
    ]


@pytest.mark.parametrize("rounds", [1, 2, 15, 31, 32, 33, 500, 20_000])
@pytest.mark.parametrize("size", [(40, 8), (198, 36)], ids=str)
def test_the_line_is_unbroken_and_reaches_the_highest_and_lowest_balance(rounds, size):
    dollars = walk(rounds)
    title, *rows, _axis = plotted(dollars, *size)
    assert title == f"Bankroll  ${dollars[-1]:,}"
    assert (rows[0].split()[0], rows[-1].split()[0]) == (f"${max(dollars):,}", f"${min(dollars):,}")
    left = rows[0].index("┤") + 1
    lines = [row.ljust(size[0])[left:] for row in rows]
    assert all(set(line) & set("─╭╮╰╯●") for line in (lines[0], lines[-1]))
    for one, other in pairwise(zip(*lines, strict=True)):
        [y] = [y for y, character in enumerate(one) if character in LEAVES_RIGHT]
        assert other[y] in ENTERS_LEFT + "●"
    assert "?" not in to_ascii("".join(rows))


def test_one_brief_peak_and_one_brief_dip_survive_in_a_long_run():
    values = [10] * 1000
    values[500], values[501], values[-1] = 99, 1, 12
    shown = resampled(values, 30)
    assert [value for value in shown if value != 10] == [99, 1, 12]


def test_a_rebuy_is_marked_where_the_money_ran_out():
    *_, lowest, axis = plotted([10, 0, 15], 24, 6, rebuys=[1])
    assert ("▲" in lowest, axis.split()) == (True, ["▲", "rebuy", "2", "rounds"])
