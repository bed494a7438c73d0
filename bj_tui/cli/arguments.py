"""Declares every command and flag. Each command's work is in `commands/`, under its name."""

import argparse
from functools import partial
from typing import Any

from bj_tui import __version__
from bj_tui.cli.simulate_arguments import add_simulation_flags
from bj_tui.cli.suggesting_parser import HIDDEN_COMMAND, Declare, SuggestingParser
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.wording.language import _
from bj_tui.wording.plain_text import excerpt

_PLAYING_COMMANDS = ("daily", "tournament", "join")


def build_parser() -> SuggestingParser:
    """Return the parser for the whole command line."""
    parser = SuggestingParser(
        prog="bj-tui",
        description=_("Casino blackjack in the terminal. With no command, it resumes your game."),
    )
    parser.set_defaults(module="play")
    parser.add_argument(
        "--version", action="version", version=f"bj-tui {__version__}", help=_("show the version")
    )
    _add_session_flag(parser, _("resume this session, or start it"))
    _add_new_session_flags(parser.add_argument_group(_("a new session")))
    this_run = parser.add_argument_group(_("for this run"))
    _add_language_flag(this_run)
    _add_display_flags(this_run)
    front = this_run.add_mutually_exclusive_group()
    front.add_argument("--plain", action="store_true", help=_("play in short sentences"))
    front.add_argument("--json", action="store_true", help=_("play in JSON lines, for bots"))
    _add_commands(parser.add_commands(title=_("commands")))
    return parser


def _add_new_session_flags(group: Any, *, lists_computers: bool = True) -> None:
    _add_table_flags(group)
    group.add_argument("--bankroll", metavar=_("DOLLARS"), help=_("the starting bankroll (1000)"))
    group.add_argument("--seed", metavar="N", help=_("deal the same shoes every time"))
    group.add_argument(
        "--cards", metavar='"A K 5 Th"', help=_("put these cards on top of the first shoe")
    )
    help = _("seat up to 4 computer players") if lists_computers else argparse.SUPPRESS
    group.add_argument("--computers", metavar="N", help=help)


def _add_display_flags(group: Any) -> None:
    group.add_argument(
        "--theme", metavar=_("NAME"), help="felt, dark, light, high-contrast, terminal"
    )
    for flag, key, value, help in (
        ("--ascii", "ascii", "on", _("draw with ASCII characters only")),
        ("--no-animation", "dealing_speed", "none", _("deal the cards all at once")),
        ("--no-mouse", "mouse", False, _("turn the mouse off, so that you can select text")),
    ):
        group.add_argument(flag, dest=key, action="store_const", const=value, help=help)


def _add_commands(commands: Any) -> None:
    command = partial(_add_command, commands)
    command(
        "daily",
        _("play the daily challenge: twenty rounds, the same for everyone"),
        _add_display_flags,
    )
    command("tournament", _("play a tournament against computer opponents"), _declare_tournament)
    command("join", _("sit down at a shared table, opening it if it is new"), _declare_join)
    command("invite", _("print the authorized_keys line that lets a friend join"), _declare_invite)
    commands.add_parser(HIDDEN_COMMAND, declare=_declare_guest)  # with no help, it is not listed
    command("sessions", _("list and manage sessions and shared tables"), _declare_sessions)
    command("tables", _("list the tables, with their rules and house edge"))
    command("odds", _("what each move is worth with a given hand"), _declare_odds)
    command("chart", _("the strategy chart and house edge of a table"), _declare_chart)
    command("history", _("every finished round of a session"), _declare_history)
    command("stats", _("results, mistakes and luck"), _add_session_choice_flags)
    command("simulate", _("what a table and a way of betting earn"), _declare_simulate)


def _add_command(
    commands: Any, name: str, help: str, declare_own: Declare | None = None, module: str = ""
) -> None:
    """Add a command, with the flags that all commands share and those that `declare_own` adds.

    `module` is the file in `commands/` that runs it, if that is not the command's own name.
    """

    def declare(parser: SuggestingParser) -> None:
        parser.set_defaults(module=module or name, command_parser=parser)
        parser.add_argument("--json", action="store_true", help=_("print JSON, for programs"))
        plain = _("play in short sentences") if name in _PLAYING_COMMANDS else argparse.SUPPRESS
        parser.add_argument("--plain", action="store_true", help=plain)
        _add_language_flag(parser)
        if declare_own:
            declare_own(parser)

    commands.add_parser(name, help=help, description=help, declare=declare)


def _declare_tournament(tournament: SuggestingParser) -> None:
    tournament.add_argument("--level", metavar="open|masters|final", help=_("the opponents (open)"))
    tournament.add_argument("--rounds", metavar="N", help=_("how many rounds, from 1 to 50 (15)"))
    _add_session_flag(tournament, _("resume this session, or start it"))
    _add_new_session_flags(tournament, lists_computers=False)  # it has its own opponents
    _add_display_flags(tournament)


def _declare_join(join: SuggestingParser) -> None:
    join.add_argument("shared_table", metavar=_("TABLE"))
    join.add_argument(
        "--as", dest="player", metavar=_("NAME"), help=_("your name (by default, your login name)")
    )
    join.add_argument(
        "--clock",
        metavar=_("SECONDS"),
        help=_("set the table's time for each decision (30 at a new table; 0 for no limit)"),
    )
    _add_new_session_flags(join)
    _add_display_flags(join)


def _declare_invite(invite: SuggestingParser) -> None:
    invite.add_argument("name", metavar=_("NAME"))
    invite.add_argument(
        "key", metavar=_("KEY.pub"), help=_("a file of their public keys, or - for standard input")
    )
    invite.epilog = _(
        "Add >> ~/.ssh/authorized_keys to let them in. --lang also sets the language in which"
        " your friend starts."
    )
    invite.add_argument("--to", dest="shared_table", required=True, metavar=_("TABLE"))


def _declare_guest(guest: SuggestingParser) -> None:
    guest.set_defaults(module="guest", command_parser=guest)
    guest.add_argument("shared_table")
    guest.add_argument("player")


def _declare_sessions(sessions: SuggestingParser) -> None:
    def rename(parser: SuggestingParser) -> None:
        parser.add_argument("name", metavar=_("NAME"))
        parser.add_argument("new_name", metavar=_("NEW_NAME"))

    def delete(parser: SuggestingParser) -> None:
        parser.add_argument("name", metavar=_("NAME"))
        parser.add_argument("--yes", "-y", action="store_true", help=_("do not ask first"))

    def export(parser: SuggestingParser) -> None:
        parser.add_argument("name", metavar=_("NAME"))
        parser.add_argument(
            "file", nargs="?", metavar=_("FILE"), help=_("standard output by default")
        )

    def remove(parser: SuggestingParser) -> None:
        parser.add_argument("name", metavar=_("NAME"))
        parser.add_argument("player", metavar=_("PLAYER"))

    def import_(parser: SuggestingParser) -> None:
        parser.add_argument("file", metavar=_("FILE"))
        parser.add_argument(
            "--as", dest="new_name", metavar=_("NAME"), help=_("under another name")
        )

    command = partial(_add_command, sessions.add_commands(dest="task"), module="sessions")
    command("list", _("list the sessions"))
    command("rename", _("give a session another name"), rename)
    command("delete", _("delete a session and its history"), delete)
    command("export", _("write a session to one JSON file"), export)
    command("remove", _("take a player off a shared table"), remove)
    command("import", _("add a session from an exported file"), import_)


def _declare_odds(odds: SuggestingParser) -> None:
    odds.add_argument(
        "hand",
        nargs="+",
        metavar=_("CARDS"),
        help=_('your cards or total, such as "8 8" or "soft 18"'),
    )
    odds.add_argument("--vs", required=True, metavar=_("CARD"), help=_("the dealer's up card"))
    odds.add_argument(
        "--removed", metavar=_("CARDS"), help=_("cards that have already left the shoe")
    )
    _add_table_or_session_flags(odds)


def _declare_chart(chart: SuggestingParser) -> None:
    _add_table_or_session_flags(chart)
    chart.add_argument(
        "--indices", action="store_true", help=_("add the most valuable index plays")
    )
    chart.add_argument("--all-indices", action="store_true", help=_("add every index play"))
    chart.add_argument("--system", metavar=_("NAME"), help="hi-lo, ko, hi-opt-2, omega-2, zen")


def _declare_history(history: SuggestingParser) -> None:
    history.add_argument("--csv", action="store_true", help=_("print CSV, for a spreadsheet"))
    _add_session_choice_flags(history)


def _declare_simulate(simulate: SuggestingParser) -> None:
    _add_table_or_session_flags(simulate)
    add_simulation_flags(simulate)


def _add_session_choice_flags(parser: SuggestingParser) -> None:
    _add_session_flag(parser, _("this session, instead of the one played last"))
    parser.add_argument(
        "--as", dest="player", metavar=_("NAME"), help=_("this player of a shared table")
    )
    parser.add_argument("--all", action="store_true", help=_("all sessions"))


def _add_session_flag(parser: Any, help: str) -> None:
    parser.add_argument("--session", metavar=_("NAME"), help=help)


def _add_language_flag(parser: Any) -> None:
    parser.add_argument("--lang", dest="language", metavar="en|es", help=_("the language"))


def _add_table_or_session_flags(parser: Any) -> None:
    _add_table_flags(parser)
    _add_session_flag(parser, _("use this session's table"))


def _add_table_flags(parser: Any) -> None:
    parser.add_argument("--table", metavar=_("NAME"), help=_("one of “bj-tui tables” (classic)"))
    parser.add_argument(
        "--rule",
        action="extend",
        type=_read_rule_pairs,
        metavar=_("KEY=VALUE"),
        help=_("change a rule, such as decks=2 or h17"),
    )


def _read_rule_pairs(text: str) -> list[tuple[str, str]]:
    if pairs := rule_pairs(text):
        return pairs
    message = _("“{text}” is neither KEY=VALUE, such as decks=2, nor shorthand, such as h17")
    raise argparse.ArgumentTypeError(message.format(text=excerpt(text)))
