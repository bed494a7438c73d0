"""Declares every command and flag. Each command's work is in `commands/`, under its name."""

import argparse
from typing import Any, NoReturn

from bj_tui import __version__
from bj_tui.cli.output import warn
from bj_tui.cli.simulate_arguments import simulation_flags
from bj_tui.parsing.fields import nearest
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.wording.language import _
from bj_tui.wording.plain_text import excerpt


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        self.takes = {"module", "command", "task", "ascii"}
        super().__init__(argument_default=argparse.SUPPRESS, allow_abbrev=False, **options)

    def add_argument(self, *names: Any, **options: Any) -> argparse.Action:
        action = super().add_argument(*names, **options)
        self.takes.add(action.dest)
        return action

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        # argparse suggests the nearest command only from Python 3.14, and only if asked to.
        if action.choices is not None and value not in action.choices:
            listed = [name for name in action.choices if name != "guest"]
            if meant := nearest(value, listed):
                message = _("there is no command “{text}”. Did you mean “{nearest}”?")
                warn(message.format(text=excerpt(value), nearest=meant))
                self.exit(2)
            message = _("there is no command “{text}”. The commands are: {choices}")
            self.error(message.format(text=excerpt(value), choices=", ".join(listed)))

    def error(self, message: str) -> NoReturn:
        way_out = _("Try “{command} --help”.").format(command=self.prog)
        warn(f"{excerpt(message, 300)}. {way_out}")
        self.exit(2)


def build_parser() -> Parser:
    """Return the parser for the whole command line."""
    parser = Parser(
        prog="bj-tui",
        description=_("Casino blackjack in the terminal. With no command, resume your game."),
    )
    parser.set_defaults(module="play")
    parser.add_argument(
        "--version", action="version", version=f"bj-tui {__version__}", help=_("show the version")
    )
    _session(parser, _("resume this session, or start it"))
    _new_session(parser.add_argument_group(_("a new session")))
    look = parser.add_argument_group(_("for this run"))
    _language(look)
    _looks(look)
    front = look.add_mutually_exclusive_group()
    front.add_argument("--plain", action="store_true", help=_("play in short sentences"))
    front.add_argument("--json", action="store_true", help=_("play in JSON lines, for bots"))
    _commands(parser.add_subparsers(title=_("commands"), metavar=_("COMMAND")))
    return parser


def _new_session(new: Any) -> None:
    _table(new)
    new.add_argument("--bankroll", metavar=_("DOLLARS"), help=_("the buy-in (1000)"))
    new.add_argument("--seed", metavar="N", help=_("deal the same shoes every time"))
    new.add_argument("--cards", metavar='"A K 5 Th"', help=_("put these on top of the first shoe"))
    new.add_argument("--computers", metavar="N", help=_("seat up to 4 computer players"))


def _looks(look: Any) -> None:
    look.add_argument(
        "--theme", metavar=_("NAME"), help="felt, dark, light, high-contrast, terminal"
    )
    for flag, key, value, help in (
        ("--ascii", "ascii", "on", _("draw with ASCII alone")),
        ("--no-animation", "dealing_speed", "none", _("deal the cards all at once")),
        ("--no-mouse", "mouse", False, _("leave the mouse to the terminal")),
    ):
        look.add_argument(flag, dest=key, action="store_const", const=value, help=help)


def _commands(commands: Any) -> None:
    daily = _command(commands, "daily", _("play the day's shoe: twenty rounds, the same for all"))
    _looks(daily)
    _sharing(commands)

    sessions = _command(commands, "sessions", _("list and manage sessions and shared tables"))
    _session_tasks(sessions.add_subparsers(dest="task", metavar=_("COMMAND")))

    _command(commands, "tables", _("list the tables, with their rules and house edge"))

    odds = _command(commands, "odds", _("what each move is worth with a given hand"))
    odds.add_argument(
        "hand",
        nargs="+",
        metavar=_("CARDS"),
        help=_('your cards or total, such as "8 8" or "soft 18"'),
    )
    odds.add_argument("--vs", required=True, metavar=_("CARD"), help=_("the dealer's up card"))
    odds.add_argument("--removed", metavar=_("CARDS"), help=_("cards gone from the shoe"))
    _table_or_session(odds)

    chart = _command(commands, "chart", _("the strategy chart and house edge of a table"))
    _table_or_session(chart)
    chart.add_argument("--indices", action="store_true", help=_("add the index plays worth most"))
    chart.add_argument("--all-indices", action="store_true", help=_("add every index play"))
    chart.add_argument("--system", metavar=_("NAME"), help="hi-lo, ko, hi-opt-2, omega-2, zen")

    history = _command(commands, "history", _("every finished round of a session"))
    history.add_argument("--csv", action="store_true", help=_("print for a spreadsheet"))
    stats = _command(commands, "stats", _("results, mistakes and luck"))
    for each in (history, stats):
        _session(each, _("this session, instead of the one played last"))
        each.add_argument(
            "--as", dest="player", metavar=_("NAME"), help=_("this player of a shared table")
        )
        each.add_argument("--all", action="store_true", help=_("all sessions"))

    simulate = _command(commands, "simulate", _("what a table and a way of betting earn"))
    _table_or_session(simulate)
    simulation_flags(simulate)


def _sharing(commands: Any) -> None:
    join = _command(commands, "join", _("sit down at a shared table, opening it if it is new"))
    join.add_argument("shared_table", metavar=_("TABLE"))
    join.add_argument("--as", dest="player", metavar=_("NAME"), help=_("your name (your login's)"))
    join.add_argument(
        "--clock", metavar=_("SECONDS"), help=_("for each decision at a new table (30; 0 for none)")
    )
    _new_session(join)
    _looks(join)

    invite = _command(commands, "invite", _("print the authorized_keys line that seats a friend"))
    invite.add_argument("name", metavar=_("NAME"))
    invite.add_argument("key", metavar=_("KEY.pub"), help=_("their public key"))
    invite.add_argument("--to", dest="shared_table", required=True, metavar=_("TABLE"))

    guest = commands.add_parser("guest")  # with no help, it is not listed
    guest.set_defaults(module="guest", command=guest)
    guest.add_argument("shared_table")
    guest.add_argument("player")


def _session_tasks(tasks: Any) -> None:
    _command(tasks, "list", _("list the sessions"), "sessions")
    rename = _command(tasks, "rename", _("give a session another name"), "sessions")
    delete = _command(tasks, "delete", _("delete a session and its history"), "sessions")
    export = _command(tasks, "export", _("write a session to one JSON file"), "sessions")
    remove = _command(tasks, "remove", _("take a player off a shared table"), "sessions")
    for each in (rename, delete, export, remove):
        each.add_argument("name", metavar=_("NAME"))
    remove.add_argument("player", metavar=_("PLAYER"))
    rename.add_argument("new_name", metavar=_("NEW_NAME"))
    delete.add_argument("--yes", "-y", action="store_true", help=_("do not ask first"))
    export.add_argument("file", nargs="?", metavar=_("FILE"), help=_("standard output by default"))
    bring = _command(tasks, "import", _("add a session from an exported file"), "sessions")
    bring.add_argument("file", metavar=_("FILE"))
    bring.add_argument("--as", dest="new_name", metavar=_("NAME"), help=_("under another name"))


def _command(commands: Any, name: str, help: str, module: str | None = None) -> Any:
    parser = commands.add_parser(name, help=help, description=help)
    parser.set_defaults(module=module or name, command=parser)
    parser.add_argument("--json", action="store_true", help=_("print for programs"))
    parser.add_argument("--plain", action="store_true", help=argparse.SUPPRESS)
    _language(parser)
    return parser


def _session(parser: Any, help: str) -> None:
    parser.add_argument("--session", metavar=_("NAME"), help=help)


def _language(parser: Any) -> None:
    parser.add_argument("--lang", dest="language", metavar="en|es", help=_("the language"))


def _table_or_session(parser: Any) -> None:
    _table(parser)
    _session(parser, _("use this session's table"))


def _table(parser: Any) -> None:
    parser.add_argument("--table", metavar=_("NAME"), help=_("one of “bj-tui tables” (classic)"))
    parser.add_argument(
        "--rule",
        action="extend",
        type=_pairs,
        metavar=_("KEY=VALUE"),
        help=_("change a rule, such as decks=2 or h17"),
    )


def _pairs(text: str) -> list[tuple[str, str]]:
    if pairs := rule_pairs(text):
        return pairs
    fault = _("“{text}” is neither KEY=VALUE, such as decks=2, nor shorthand, such as h17")
    raise argparse.ArgumentTypeError(fault.format(text=excerpt(text)))
