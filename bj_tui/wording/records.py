"""The announcement of a new record."""

from collections.abc import Mapping

from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number


def record_news(fallen: Mapping[str, int]) -> str:
    """Announce one broken record, even if several fell. Return "" if none did."""
    name, figure = next(iter(fallen.items()), ("", 0))
    return {
        "longest_run": _("A new record: {count} right decisions in a row."),
        "best_win": _("A new record: your best win, {amount}."),
        "peak_bankroll": _("A new record: your highest bankroll, {amount}."),
    }.get(name, "").format(count=number(figure), amount=money(figure))
