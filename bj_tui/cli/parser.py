"""Parses the command line, in the user's language."""

import argparse
import gettext
import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bj_tui.cli.arguments import build_parser
from bj_tui.parsing.shorthand import rule_pairs
from bj_tui.refusal import Refusal
from bj_tui.storage.config import ConfigFile
from bj_tui.storage.files import home_folder
from bj_tui.wording.language import DOMAIN, LOCALES, N_, _, language, use_language

_ARGPARSE_SAYS = (  # here so that they reach the catalogue
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
)
_TYPED_SETTINGS = ("language", "theme", "ascii", "dealing_speed", "mouse")


class Arguments(argparse.Namespace):
    """An option may come before its command or after it, so none has a default but None."""

    def __getattr__(self, name: str) -> None:
        if name.startswith("_"):
            raise AttributeError(name)

    @property
    def flags(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key in _TYPED_SETTINGS}


def parse(argv: Sequence[str]) -> Any:
    _speak(argv)
    # argparse words its own messages through the process's gettext domain and LANGUAGE.
    gettext.bindtextdomain(gettext.textdomain(DOMAIN), LOCALES)
    locale_asks = os.environ.get("LANGUAGE", "")
    os.environ["LANGUAGE"] = language()
    try:
        words = _spelt_out(argv)
        given = vars(build_parser().parse_args(words))
        # argparse lets the options for playing stand before a command that has no use for them.
        if (command := given.get("command")) and (idle := given.keys() - command.takes):
            command.error(
                _("this command does not take {options}").format(
                    options=", ".join(map(_flag, sorted(idle)))
                )
            )
        return Arguments(**given)
    finally:
        os.environ["LANGUAGE"] = locale_asks


def _spelt_out(argv: Sequence[str]) -> list[str]:
    """`--rule decks=2 h17` is two rules, and `help` is `--help`."""
    words: list[str] = []
    for word in ["--help"] if list(argv) == ["help"] else argv:
        another_rule = words[-2:-1] == ["--rule"] and rule_pairs(word) and not word.startswith("-")
        words += ["--rule", word] if another_rule else [word]
    return words


def _flag(key: str) -> str:
    return {"dealing_speed": "--no-animation", "mouse": "--no-mouse"}.get(key, f"--{key}")


def _speak(argv: Sequence[str]) -> None:
    """Choose the language before there is any help to print, whatever the files hold."""
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--lang", nargs="?")
    setting = (early.parse_known_args(argv)[0].lang or "").lower()
    if setting not in ("en", "es"):
        setting = "auto"
        with suppress(Refusal):
            setting = ConfigFile(home_folder()).read().settings.language
    use_language(setting)
