"""The language in use, and the gettext functions that follow it."""

import gettext
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

DOMAIN = "bj_tui"
LANGUAGES = ("en", "es")
LOCALES = Path(__file__).parent / "locales"

_PRIMARY_LANGUAGE, _SPANISH = 0x3FF, 0x0A  # in a Windows language identifier

_language = "en"
_catalogue = gettext.NullTranslations()


def use_language(setting: str) -> None:
    """Switch to "en", "es", or for "auto" whichever the locale asks for."""
    global _language, _catalogue
    _language = _locale_language() if setting == "auto" else setting
    _catalogue = gettext.translation(DOMAIN, LOCALES, [_language], fallback=True)


def language() -> str:
    """Return the code of the language in use."""
    return _language


def other_language() -> str:
    """Return the code of the language that is not in use."""
    return next(code for code in LANGUAGES if code != _language)


@contextmanager
def using_language(code: str) -> Iterator[None]:
    """Use another language until the block ends."""
    before = _language
    use_language(code)
    try:
        yield
    finally:
        use_language(before)


def _(message: str) -> str:
    """Translate a message."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """Translate a message in the form that suits `count`."""
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a message whose translation depends on its context."""
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it. Pass it to `_` when it is used."""
    return message


def _locale_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            spoken = (entry[:2].lower() for entry in value.split(":"))
            return next((code for code in spoken if code in LANGUAGES), "en")
    if sys.platform == "win32":  # which sets none of those
        import ctypes  # noqa: PLC0415 - only Windows needs it

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & _PRIMARY_LANGUAGE == _SPANISH:
            return "es"
    return "en"
