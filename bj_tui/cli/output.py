"""Printing for people and for programs."""

import codecs
import io
import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from textwrap import fill
from typing import TypeVar

from rich.cells import cell_len

from bj_tui.services.context import Context
from bj_tui.settings import Settings
from bj_tui.wording.language import _, use_language
from bj_tui.wording.numbers import duration, percent
from bj_tui.wording.plain_text import to_ascii, wants_ascii
from bj_tui.wording.repairs import repair_report

T = TypeVar("T")


def apply_output_settings(settings: Settings) -> None:
    """Print from now on in the language and character set that these settings ask for."""
    use_language(settings.language)
    set_up_output(ascii_only=wants_ascii(settings.ascii))


def set_up_output(*, ascii_only: bool) -> None:
    """Make both output streams UTF-8 or ASCII. Any other character becomes its nearest in ASCII."""

    def nearest_ascii(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return to_ascii(error.object[error.start : error.end]), error.end

    codecs.register_error("nearest", nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="ascii" if ascii_only else "utf-8", errors="nearest")


def print_json(value: object) -> None:
    """Print a value as one line of JSON, and flush it."""
    print(json.dumps(value), flush=True)


def print_lines(lines: Iterable[str]) -> None:
    """Print each line, and then flush."""
    for line in lines:
        print(line)
    sys.stdout.flush()


def print_paragraph(sentences: Iterable[str], indent: str = "") -> None:
    """Print the sentences as one paragraph, wrapped to fit a page."""
    text = " ".join(sentences)
    print(fill(text, 78, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False))


def print_columns(rows: Sequence[Sequence[str]], align: str) -> None:
    """Print the rows as aligned columns. `align` has a "<" or ">" for each column."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for text, width, side in zip(row, widths, align, strict=True):
            padding = " " * (width - cell_len(text))
            cells.append(text + padding if side == "<" else padding + text)
        print("  ".join(cells).rstrip())


def warn(message: str) -> None:
    """Print one line on standard error, after the program's name."""
    with suppress(OSError):  # the terminal may be gone
        print(f"bj-tui: {message}", file=sys.stderr, flush=True)


def report_repairs(context: Context) -> None:
    """Tell the user, on standard error, about any new repairs of the saves."""
    for repair in context.take_repairs():
        for line in repair_report(repair):
            warn(line)


class ProgressBar:
    """A progress bar on standard error. It appears only on a terminal, and only for slow work."""

    _WIDTH = 24

    def __init__(self, total: int) -> None:
        self._total, self._shown = total, ""
        self._started = time.monotonic()
        self._next_redraw = self._started + 0.4

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._shown:
            self._show(" " * len(self._shown) + "\r")

    def update(self, done: float) -> None:
        """Report how much of the total is done. The bar is redrawn at most five times a second."""
        now = time.monotonic()
        if now >= self._next_redraw and done and sys.stderr.isatty():
            self._next_redraw, share = now + 0.2, min(done / self._total, 1)
            bar = ("#" * int(share * self._WIDTH)).ljust(self._WIDTH, ".")
            left = _("{time} left").format(time=duration((now - self._started) * (1 / share - 1)))
            self._show(f"[{bar}] {percent(share)}  {left}".ljust(len(self._shown)))

    def _show(self, line: str) -> None:
        self._shown = line
        print(f"\r{line}", end="", file=sys.stderr, flush=True)


def with_progress(items: Iterable[T], total: int) -> Iterator[T]:
    """Yield the items while showing a progress bar."""
    with ProgressBar(total) as bar:
        for done, item in enumerate(items):
            bar.update(done)
            yield item
