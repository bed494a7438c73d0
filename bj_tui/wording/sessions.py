"""Sessions in a list."""

from bj_tui.storage.rows import Entry
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import moment, money, number
from bj_tui.wording.rules import table_title


def session_headings() -> list[str]:
    return [_("Session"), _("Table"), _("Bankroll"), _("Rounds"), _("Last played"), ""]


def session_row(entry: Entry) -> list[str]:
    state = entry.state
    return [
        entry.name,
        table_title(state.setup.table, state.setup.rules),
        money(state.bankroll_cents),
        number(state.rounds),
        moment(entry.played_at),
        _("mid-hand") if state.mid_hand else "",
    ]


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=number(count))


def deletion_question(entry: Entry) -> str:
    return _("Delete “{name}” ({rounds}) for good?").format(
        name=entry.name, rounds=rounds(entry.state.rounds)
    )
