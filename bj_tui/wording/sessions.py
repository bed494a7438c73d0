"""The list of saved sessions, in words."""

from bj_tui.services.sessions import SessionSummary
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import date_and_time, money, number
from bj_tui.wording.rules import table_title


def session_headings() -> list[str]:
    """Return the headings for the rows of `session_row`."""
    return [_("Session"), _("Table"), _("Bankroll"), _("Rounds"), _("Last played"), ""]


def session_row(session: SessionSummary, now: float | None = None) -> list[str]:
    """Return a session's row in the list. If the time `now` is given, its date is "today"."""
    return [
        session.name,
        table_title(session.table, session.rules),
        money(session.bankroll) if session.players is None else "",  # each has their own
        number(session.rounds),
        date_and_time(session.played_at, now),
        "; ".join(filter(None, [_players(session), _("mid-hand") if session.mid_hand else ""])),
    ]


def _players(session: SessionSummary) -> str | None:
    if session.players is None:
        return None
    return _("shared: {names}").format(names=", ".join(session.players) or _("nobody"))


def rounds(count: int) -> str:
    """Return "1,000 rounds" or the like."""
    return ngettext("{count} round", "{count} rounds", count).format(count=number(count))


def deletion_question(session: SessionSummary) -> str:
    """Ask whether to delete a session."""
    return _("Delete “{name}” ({rounds}) for good?").format(
        name=session.name, rounds=rounds(session.rounds)
    )
