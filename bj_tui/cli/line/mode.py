"""Line mode: one command a line, answered in short sentences or in JSON."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Event, Lock, Thread, main_thread

from bj_tui.cli.line.answers import Answer, answer_to, closing
from bj_tui.cli.line.commands import MAX_LINE, parse_command
from bj_tui.cli.line.json_state import state_json
from bj_tui.cli.line.narration import Narrator
from bj_tui.cli.output import print_json, print_lines, report_repairs
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.table import POLL_SECONDS, TableService
from bj_tui.services.view import View
from bj_tui.wording.language import use_language
from bj_tui.wording.refusals import explain


class LineMode:
    def __init__(self, context: Context, table: TableService, *, as_json: bool) -> None:
        self._context, self._table, self._as_json = context, table, as_json
        self._narrator = Narrator(table.view)
        self._speaking, self._ended = Lock(), Event()
        self._ending: Refusal | None = None  # met while waiting for a line
        self._may_be_typing_late = False  # a move for a hand that the house has just played

    def play(self) -> None:
        if self._as_json:
            use_language("en")  # numbers are read the same everywhere, too
        self._reply(Answer(list(self._narrator.greeting())))
        if self._table.view.shared and not self._as_json:
            Thread(target=self._tell_news, daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                for line in _lines():
                    with self._speaking:
                        if not self._obey(line):
                            break
        finally:
            with self._speaking:
                self._ended.set()
        if self._ending:
            raise self._ending
        self._table.close()

    def _obey(self, line: str) -> bool:
        """Whether to go on."""
        try:
            is_late, self._may_be_typing_late = self._may_be_typing_late, False
            command = parse_command(line)
            if is_late and command.name in self._table.view.position.actions:
                raise Refusal(Reason.CLOCK_RAN_OUT)
            if command.name == "quit":
                return False
            if command.name == "wait":
                self._wait()
            answer = answer_to(command, self._context, self._table, self._narrator)
        except Refusal as refusal:
            answer = Answer([explain(refusal, for_guest=self._context.is_guest)], refusal=refusal)
        self._reply(answer)
        return not self._table.view.has_left

    def _reply(self, answer: Answer) -> None:
        report_repairs(self._context)
        is_fatal = answer.refusal is not None and answer.refusal.ends_the_game
        missed = [] if is_fatal else self._narrator.tell(self._table.take_new_views())
        last = closing(self._context, self._table)
        if self._as_json:
            state = state_json(self._table.view, answer.refusal, for_guest=self._context.is_guest)
            print_json(state | answer.extras | last.extras)
        if answer.refusal and is_fatal:
            raise answer.refusal
        if not self._as_json:
            print_lines([*missed, *answer.sentences, *last.sentences])
        self._table.back_up()

    def _wait(self) -> None:
        self._table.sync()
        while self._table.view.is_waiting:
            self._wait_for_news()
            sentences = list(self._narrator.tell(self._table.poll()))
            if not self._as_json:
                print_lines(sentences)

    def _wait_for_news(self) -> None:
        """Block until another player may have written, a deadline passes, or a second has gone.

        A player whose process has died writes nothing, and is noticed only after the second.
        """
        shared = self._table.view.shared
        for _poll in range(round(1 / POLL_SECONDS)):
            self._ended.wait(POLL_SECONDS)
            is_late = shared is not None and shared.seconds_left(self._context.clock.time()) == 0
            if is_late or self._table.may_have_news():
                return

    def _tell_news(self) -> None:
        """In a thread of its own, since reading a line blocks."""
        while True:
            self._wait_for_news()
            with self._speaking:
                if self._ended.is_set():
                    return
                try:
                    self._tell(self._table.poll())
                except Refusal as refusal:
                    self._ending = refusal
                    if sys.platform != "win32":  # where the next command ends it instead
                        signal.pthread_kill(main_thread().ident or 0, signal.SIGINT)
                    return
                except OSError:  # the terminal has gone, and reading will end too
                    return
                self._table.back_up()

    def _tell(self, views: list[View]) -> None:
        latest = self._table.view
        if any(view.event for view in views):
            timed_out = any(view.by_house and view.position.is_own_turn for view in views)
            self._may_be_typing_late = timed_out and latest.position.is_own_turn
        print_lines(self._narrator.news(views, latest, self._context.clock.time()))


def _lines() -> Iterator[str]:
    """Never holds more than a line's limit, and takes any bytes."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    with suppress(OSError):  # a terminal that has gone is the end of input
        while sys.stdin and (line := sys.stdin.readline(MAX_LINE + 2)):
            yield line.rstrip("\r\n")
            while len(line) > MAX_LINE and not line.endswith("\n"):
                line = sys.stdin.readline(MAX_LINE + 2)
