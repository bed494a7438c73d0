"""`bj-tui tables`: every table, with its rules and house edge."""

from textwrap import fill
from typing import Any

from bj_tui.cli.output import print_json
from bj_tui.services.context import Context
from bj_tui.wording.rules import house_edge, rules_in_words


def run(context: Context, arguments: Any) -> None:
    """Print every built-in table, and the player's own."""
    tables = [
        (name, rules, context.strategy.chart(rules).house_edge)
        for name, rules in context.preferences.config.tables.items()
    ]
    if arguments.json:
        print_json(
            [
                {"name": name, "house_edge": edge, "rules": rules.model_dump()}
                for name, rules, edge in tables
            ]
        )
        return
    for name, rules, edge in tables:
        print(f"{name} ({house_edge(edge)})")
        print(
            fill(" ".join(rules_in_words(rules)), 78, initial_indent="  ", subsequent_indent="  ")
        )
