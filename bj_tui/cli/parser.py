"""Parses the command line, in the user's language."""

import argparse
import gettext
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from bj_tui.cli.arguments import build_parser
from bj_tui.cli.suggesting_parser import SuggestingParser
from bj_tui.game.cards import parse_cards
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.refusal import Refusal
from bj_tui.storage.config import ConfigFile
from bj_tui.storage.files import home_folder
from bj_tui.wording.language import DOMAIN, LOCALES, N_, _, language, use_language

_ARGPARSE_MESSAGES = (  # listed so that they are extracted into our catalogue
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
)
_SETTINGS_WITH_FLAGS = ("language", "theme", "ascii", "dealing_speed", "mouse")
_VALID_FOR_EVERY_COMMAND = {"module", "command_parser", "task", "ascii"}


class Arguments(argparse.Namespace):
    """The parsed command line. An option that was not given reads as None."""

    def __getattr__(self, name: str) -> None:
        if name.startswith("_"):
            raise AttributeError(name)

    @property
    def flags(self) -> dict[str, object]:
        """The settings that the command line overrides for this run."""
        return {key: value for key, value in vars(self).items() if key in _SETTINGS_WITH_FLAGS}


def parse(argv: Sequence[str]) -> Any:
    """Return the `Arguments` in these words. Exit after printing help or a usage error."""
    _choose_language(argv)
    # argparse translates its own messages through the process's gettext domain and LANGUAGE.
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), LOCALES)
    earlier_language = os.environ.get("LANGUAGE", "")
    os.environ["LANGUAGE"] = language()
    try:
        given = vars(build_parser().parse_args(_expand_shortcuts(argv)))
        if command_parser := given.get("command_parser"):
            _refuse_unused_options(command_parser, given)
        return Arguments(**given)
    finally:
        os.environ["LANGUAGE"] = earlier_language


def _refuse_unused_options(command_parser: SuggestingParser, given: Iterable[str]) -> None:
    """Refuse an option for playing that stands before a command which has no use for it."""
    if unused := set(given) - command_parser.destinations - _VALID_FOR_EVERY_COMMAND:
        flags = ", ".join(map(_flag_for, sorted(unused)))
        command_parser.error(_("this command does not take {options}").format(options=flags))


def _expand_shortcuts(argv: Sequence[str]) -> list[str]:
    """Turn `--rule decks=2 h17` into two `--rule` options, and `help` into `--help`."""
    words: list[str] = []
    for word, following in pairwise([*(["--help"] if list(argv) == ["help"] else argv), ""]):
        follows_rule = words[-2:-1] == ["--rule"] and not word.startswith("-")
        is_hand = "odds" in words and _begins_hand(word, following)
        words += ["--rule", word] if follows_rule and not is_hand and rule_pairs(word) else [word]
    return words


def _begins_hand(word: str, following: str) -> bool:
    """Return whether a hand starts here. In "6d 5h", 6d is a diamond, and not six decks."""
    with suppress(Refusal):
        return len(parse_cards(word)) > 1 or bool(parse_cards(following))
    return False


def _flag_for(key: str) -> str:
    return {"dealing_speed": "--no-animation", "mouse": "--no-mouse"}.get(key, f"--{key}")


def _choose_language(argv: Sequence[str]) -> None:
    """Choose the language before any help is printed. A broken config.toml does not stop it."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    setting = (early.parse_known_args(argv)[0].lang or "").lower()
    if setting not in ("en", "es"):
        setting = "auto"
        with suppress(Refusal):
            setting = ConfigFile(home_folder()).read().settings.language
    use_language(setting)
