"""`bj-tui chart`: a table's basic strategy and house edge."""

from dataclasses import asdict
from typing import Any

from bj_tui.cli.output import print_columns, print_json
from bj_tui.odds.chart import LETTERS, SECTIONS, UP_CARDS
from bj_tui.services.casino import Casino
from bj_tui.wording.advice import chart_footnote, chart_mark, row_mark, section_name
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import house_edge, table_title


def run(casino: Casino, arguments: Any) -> None:
    table, rules = casino.table(arguments.table, arguments.rule or ())
    chart = casino.strategy.chart(rules)
    if arguments.json:
        print_json(asdict(chart))
        return
    print(f"{table_title(table, rules)}. {house_edge(chart.house_edge)}.")
    rows = []
    for section in SECTIONS:
        rows += [[""] * 11, [section_name(section), *UP_CARDS]]
        rows += [
            [row_mark(section, row), *(chart_mark(letters[up]).ljust(2) for up in UP_CARDS)]
            for row, letters in chart.grid(section).items()
        ]
    print_columns(rows, ">" + "<" * 10)
    print()
    print(", ".join(f"{letter} {action_name(action)}" for letter, action in LETTERS.items()) + ".")
    print(chart_footnote())
