"""`bj-tui chart`: a table's basic strategy, house edge and index plays."""

from dataclasses import asdict
from typing import Any

from bj_tui.cli.output import ProgressBar, print_columns, print_json, print_lines, print_paragraph
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, TOTALS, UP_CARDS, Chart
from bj_tui.odds.side_bets import side_bet_edge
from bj_tui.parsing.indices import read_system
from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.training.counting import SYSTEMS, System, SystemName
from bj_tui.training.indices import IndexSheet
from bj_tui.training.printout import worth_printing
from bj_tui.wording.advice import (
    chart_assumptions,
    chart_footnote,
    chart_mark,
    index_headings,
    index_line,
    more_cards_footnote,
    more_cards_heading,
    move_mark,
    number_of_cards,
    printed_row_mark,
    section_name,
    standing_mark,
)
from bj_tui.wording.indices import footnotes, left_out_note
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import full_rules, house_edge, rules_json, table_title
from bj_tui.wording.side_bets import side_bet_cost, side_bet_name


def run(context: Context, arguments: Any) -> None:
    """Print the table's chart, and its index plays if a flag asks for them."""
    table, rules = Sessions(context).table_for(
        arguments.session, arguments.table, arguments.rule or ()
    )
    system = _chosen_system(context, arguments)
    chart = context.strategy.chart(rules)
    sheet = _requested_indices(context, rules, system, arguments)
    if arguments.json:
        edges = {name: side_bet_edge(name, rules.decks) for name in rules.side_bets}
        table_json = {"rules": rules_json(rules), "side_bets": edges}
        print_json(asdict(chart) | table_json | (_indices_json(sheet, system) if sheet else {}))
        return
    print(f"{table_title(table, rules)}. {house_edge(chart.house_edge)}.")
    print_paragraph(full_rules(rules))
    _print_chart(chart, rules)
    if rules.charlie:
        _print_more_cards(chart, rules)
    if rules.side_bets:
        print()
        costs = [
            (side_bet_name(name), side_bet_cost(name, rules.decks)) for name in rules.side_bets
        ]
        print_columns(costs, "<<")
    if sheet:
        _print_indices(chart, sheet, SYSTEMS[system])


def _chosen_system(context: Context, arguments: Any) -> SystemName:
    """Return the system for the index plays: `--system`, the one graded by, or else Hi-Lo."""
    if arguments.system is not None:
        return read_system(arguments.system)
    return context.preferences.settings.judging_system or "hi-lo"


def _requested_indices(
    context: Context, rules: Rules, system: SystemName, arguments: Any
) -> IndexSheet | None:
    """Return the index plays if a flag asks for them, deriving them first if need be."""
    if not (arguments.indices or arguments.all_indices or arguments.system):
        return None
    with ProgressBar(1) as bar:
        for done in context.strategy.prepare(rules, system):
            bar.update(done)
    return context.strategy.sheet(rules, system, every=arguments.all_indices)


def _indices_json(sheet: IndexSheet, system: SystemName) -> dict[str, object]:
    plays = [asdict(play) | {"cell": play.cell and play.cell._asdict()} for play in sheet.plays]
    pivot = SYSTEMS[system].pivot or None
    return {"indices": plays, "system": system, "key_count": sheet.key_count, "pivot": pivot}


def _print_chart(chart: Chart, rules: Rules) -> None:
    lines = []
    for section, rows in worth_printing(chart).rows.items():
        lines += [[""] * 11, [section_name(section), *UP_CARDS]]
        for printed in rows:
            marks = (chart_mark(chart.grid(section)[printed.row][up]).ljust(2) for up in UP_CARDS)
            lines.append([printed_row_mark(section, printed), *marks])
    print_columns(lines, ">" + "<" * 10)
    print()
    print(
        ", ".join(f"{move_mark(action)} {action_name(action)}" for action in LETTERS.values()) + "."
    )
    print_paragraph([chart_footnote(rules), chart_assumptions()])


def _print_indices(chart: Chart, sheet: IndexSheet, system: System) -> None:
    print()
    plays = worth_printing(chart, sheet.by_gain).plays
    print_columns([index_headings(system), *(index_line(play, system) for play in plays)], "<<>")
    print()
    if left_out := len(sheet.plays) - len(plays):
        print(left_out_note(left_out))
    print_lines(footnotes(sheet, system))


def _print_more_cards(chart: Chart, rules: Rules) -> None:
    """Print the total to stand on for each number of cards, at a table with a Charlie rule."""
    print()
    print(more_cards_heading(rules))
    rows = []
    for section in TOTALS:
        rows += [[""] * 11, [section_name(section), *UP_CARDS]]
        for cards in chart.by_cards:
            totals = (chart.stands_from(section, up, cards) for up in UP_CARDS)
            rows.append([number_of_cards(cards), *map(standing_mark, totals)])
    print_columns(rows, ">" + "<" * 10)
    print()
    print(more_cards_footnote())
