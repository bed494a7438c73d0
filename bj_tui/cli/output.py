"""Printing for people and for programs."""

import codecs
import io
import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from rich.cells import cell_len

from bj_tui.services.context import Context
from bj_tui.settings import Settings
from bj_tui.wording.language import _, use_language
from bj_tui.wording.numbers import duration, percent
from bj_tui.wording.plain_text import to_ascii, wants_ascii
from bj_tui.wording.repairs import repair_report

T = TypeVar("T")


def speak_as(settings: Settings) -> None:
    use_language(settings.language)
    set_up_output(ascii_only=wants_ascii(settings.ascii))


def set_up_output(*, ascii_only: bool) -> None:
    def nearest_ascii(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return to_ascii(error.object[error.start : error.end]), error.end

    codecs.register_error("nearest", nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else "utf-8", errors="nearest")


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)
    sys.stdout.flush()


def print_columns(rows: Sequence[Sequence[str]], align: str) -> None:
    """`align` has a "<" or ">" for each column."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for text, width, side in zip(row, widths, align, strict=True):
            padding = " " * (width - cell_len(text))
            cells.append(text + padding if side == "<" else padding + text)
        print("  ".join(cells).rstrip())


def warn(message: str) -> None:
    with suppress(OSError):  # the terminal may be gone
        print(f"bj-tui: {message}", file=sys.stderr, flush=True)


def report_repairs(context: Context) -> None:
    for repair in context.take_repairs():
        for line in repair_report(repair):
            warn(line)


class ProgressBar:
    """Shown on a terminal's standard error, once the work has proved to be slow."""

    _WIDTH = 24

    def __init__(self, total: int) -> None:
        self._total, self._shown = total, ""
        self._started = time.monotonic()
        self._next = self._started + 0.4

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._shown:
            self._show(" " * len(self._shown) + "\r")

    def update(self, done: float) -> None:
        now = time.monotonic()
        if now >= self._next and done and sys.stderr.isatty():
            self._next, share = now + 0.2, min(done / self._total, 1)
            bar = ("#" * int(share * self._WIDTH)).ljust(self._WIDTH, ".")
            left = _("{time} left").format(time=duration((now - self._started) * (1 / share - 1)))
            self._show(f"[{bar}] {percent(share)}  {left}".ljust(len(self._shown)))

    def _show(self, line: str) -> None:
        self._shown = line
        print(f"\r{line}", end="", file=sys.stderr, flush=True)


def with_progress(items: Iterable[T], total: int) -> Iterator[T]:
    with ProgressBar(total) as bar:
        for done, item in enumerate(items):
            bar.update(done)
            yield item
