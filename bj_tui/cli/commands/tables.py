"""`bj-tui tables`: every table, with its rules and house edge."""

from typing import Any

from bj_tui.cli.output import print_json, print_paragraph
from bj_tui.services.context import Context
from bj_tui.wording.rules import house_edge, rules_in_words, rules_json


def run(context: Context, arguments: Any) -> None:
    """Print every built-in table, and the player's own."""
    tables = [
        (name, rules, context.strategy.chart(rules).house_edge)
        for name, rules in context.preferences.config.tables.items()
    ]
    if arguments.json:
        print_json(
            [
                {"name": name, "house_edge": edge, "rules": rules_json(rules)}
                for name, rules, edge in tables
            ]
        )
        return
    for name, rules, edge in tables:
        print(f"{name} ({house_edge(edge)})")
        print_paragraph(rules_in_words(rules), indent="  ")
