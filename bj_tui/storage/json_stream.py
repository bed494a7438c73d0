"""Reads a large JSON object a value at a time, in memory that no input can make grow.

A streaming parser such as ijson sets no limit on one string or on nesting, which is the point here.
"""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

_LONGEST_VALUE = 128 * 1024  # characters; a session, indented, takes a tenth of that

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class TooLarge(Exception):
    """The file has more characters than the limit."""


def members(file: IO[str], *, spread: str, limit: int) -> Iterator[tuple[str, Any]]:
    """Yield each key with its value. The list under the key `spread` comes an item at a time."""
    text = _Reader(file, limit)
    for _member in text.items("{", "}"):
        key = str(text.value())
        text.expect(":")
        if key == spread:
            yield from ((key, text.value()) for _item in text.items("[", "]"))
        else:
            yield key, text.value()
    text.expect("")


class _Reader:
    """A window that moves through a text file, and parses JSON from it."""

    def __init__(self, file: IO[str], limit: int) -> None:
        self._file, self._room = file, limit
        self._text, self._at = "", 0

    def value(self) -> Any:
        self._next()
        value, self._at = _DECODER.raw_decode(self._text, self._at)
        return value

    def expect(self, mark: str) -> None:
        if self._next() != mark:
            raise ValueError(mark)
        self._at += 1

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Pause before each item of a list or an object, for the caller to read it."""
        self.expect(opening)
        if self._next() != closing:
            yield
            while self._next() == ",":
                self.expect(",")
                yield
        self.expect(closing)

    def _next(self) -> str:
        """Return the next character that is not a space, having read a whole value past it."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            is_ample = len(self._text) - self._at >= _LONGEST_VALUE
            if is_ample or not (more := self._file.read(2 * _LONGEST_VALUE)):
                return self._text[self._at : self._at + 1]
            self._text, self._at = self._text[self._at :] + more, 0
            self._room -= len(more)
            if self._room < 0:
                raise TooLarge
