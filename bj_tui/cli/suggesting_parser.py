"""An argument parser whose errors take one line, and suggest the command or flag that was meant."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from bj_tui.cli.output import warn
from bj_tui.parsing.fields import nearest
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.wording.language import _
from bj_tui.wording.plain_text import excerpt

HIDDEN_COMMAND = "guest"  # only an invitation runs it, so it is never listed or suggested

Declare = Callable[["SuggestingParser"], None]
"""A function that adds a command's arguments to its parser."""


class SuggestingParser(argparse.ArgumentParser):
    """Parses the words of the program, or of one command. An error exits with status 2.

    An option may come before its command or after it. So no option has a default, which would
    overwrite the value given earlier.

    `declare` is called only if this command is the one given. Declaring the flags of every command
    would add about 10 ms to each start.
    """

    def __init__(self, declare: Declare | None = None, **options: Any) -> None:
        self._declare = declare
        self.destinations: set[str] = set()  # of the arguments that were added outside any group
        self._commands: Any = None
        super().__init__(
            argument_default=argparse.SUPPRESS, allow_abbrev=False, exit_on_error=False, **options
        )

    def add_argument(self, *names: Any, **options: Any) -> argparse.Action:
        action = super().add_argument(*names, **options)
        self.destinations.add(action.dest)
        return action

    def add_commands(self, **options: Any) -> Any:
        """Call `add_subparsers` and return its result. Add this parser's own options first."""
        # argparse does not say which word it took for a command. A copy that takes any word can.
        self._any_command = argparse.ArgumentParser(
            parents=[self], add_help=False, allow_abbrev=False
        )
        self._any_command.add_argument("words", nargs=argparse.PARSER)
        self._commands = self.add_subparsers(metavar=_("COMMAND"), **options)
        return self._commands

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Parse all the words, or exit. argparse calls this for each command's words too."""
        if self._declare:
            self._declare(self)
            self._declare = None
        try:
            parsed, unknown = super().parse_known_args(args, namespace)
        except argparse.ArgumentError as error:
            if self._commands and error.argument_name == self._commands.metavar:
                self._refuse_command(args)
            self.error(str(error))
        if unknown:
            self._refuse_unknown(unknown)
        return parsed, []

    def error(self, message: str) -> NoReturn:
        advice = _("Try “{command} --help”.").format(command=self.prog)
        self._exit_with(f"{excerpt(message, 300)}. {advice}")

    def _refuse_command(self, words: Sequence[str]) -> NoReturn:
        parsed, unknown = self._any_command.parse_known_args(words)
        if unknown:  # the "command" is only the value of a mistyped flag, as in `--tabel x`
            self._refuse_unknown(unknown)
        typed = parsed.words[0]
        commands = [name for name in self._commands.choices if name != HIDDEN_COMMAND]
        if meant := nearest(typed, commands):
            message = _("there is no command “{text}”. Did you mean “{nearest}”?")
            self._exit_with(message.format(text=excerpt(typed), nearest=meant))
        message = _("there is no command “{text}”. The commands are: {choices}")
        self.error(message.format(text=excerpt(typed), choices=", ".join(commands)))

    def _refuse_unknown(self, words: Sequence[str]) -> NoReturn:
        typed, flags = words[0].partition("=")[0], re.findall("--[a-z-]+", self.format_usage())
        if typed.startswith("-") and typed not in flags and (meant := nearest(typed, flags)):
            message = _("there is no option “{text}”. Did you mean “{nearest}”?")
            self._exit_with(message.format(text=excerpt(typed), nearest=meant))
        if "--rule" in flags and not typed.startswith("-") and rule_pairs(words[0]):
            message = _("rules go after --rule, as in “--rule {text}”.")
            self._exit_with(message.format(text=excerpt(words[0])))
        self.error(_("unrecognized arguments: %s") % " ".join(words))

    def _exit_with(self, message: str) -> NoReturn:
        warn(message)
        self.exit(2)
