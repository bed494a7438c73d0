"""Line mode: one command a line, answered in short sentences or in JSON."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Event, Lock, Thread, main_thread

from bj_tui.cli.line.answers import Answer, answer_to, prompt_or_score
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

_IDLE_SECONDS = 1
_POLLING = ("look", "wait")


class LineMode:
    """Plays a table through standard input and output.

    The main thread reads and answers commands. Reading blocks, so a second thread keeps up with
    the other players and the spare copy. They take turns by a lock.
    """

    def __init__(self, context: Context, table: TableService, *, as_json: bool) -> None:
        self._context, self._table, self._as_json = context, table, as_json
        self._narrator = Narrator(table.view, tells_talk=table.settings.show_talk)
        self._speaking, self._ended = Lock(), Event()
        self._ending: Refusal | None = None  # met while waiting for a line
        self._may_be_typing_late = False  # a move for a hand that the house has just played

    def play(self) -> None:
        """Answer commands until `quit` or the end of input. Refuse if the session is lost."""
        if self._as_json:
            use_language("en")  # numbers are read the same everywhere, too
        self._reply(Answer(list(self._narrator.greeting(self._context.clock.today()))))
        Thread(target=self._keep_up, daemon=True).start()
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
        """Answer one line, and return whether to go on."""
        try:
            is_late, self._may_be_typing_late = self._may_be_typing_late, False
            command = parse_command(line)
            if not self._context.allows("command", command.name):
                raise Refusal(Reason.HOST_ONLY)
            if is_late and command.name in self._table.view.position.actions:
                raise Refusal(Reason.CLOCK_RAN_OUT)
            if command.name == "quit":
                return False
            if command.name == "wait":
                self._wait()
            answer = answer_to(command, self._context, self._table, self._narrator)
            # A program that only polls is not there to play, so the table does not wait for it.
            if self._table.view.is_idle and not (self._as_json and command.name in _POLLING):
                self._table.wake()
        except Refusal as refusal:
            answer = Answer([explain(refusal, for_guest=self._context.is_guest)], refusal=refusal)
        self._reply(answer)
        return not self._table.view.has_left

    def _reply(self, answer: Answer) -> None:
        if not self._as_json:
            use_language(self._table.settings.language)  # which a command may have changed
        report_repairs(self._context)
        is_fatal = answer.refusal is not None and answer.refusal.ends_the_game
        missed = [] if is_fatal else self._narrator.tell(self._table.take_new_views())
        prompt = prompt_or_score(self._context, self._table)
        if self._as_json:
            state = state_json(self._table.view, answer.refusal, for_guest=self._context.is_guest)
            print_json(state | answer.extras | prompt.extras)
        if answer.refusal and is_fatal:
            raise answer.refusal
        if not self._as_json:
            print_lines([*missed, *answer.sentences, *prompt.sentences])
        self._table.back_up()

    def _wait(self) -> None:
        """Block until the player is not waiting for anyone. Refuse if the table is stopped."""
        self._table.sync()
        while self._table.view.is_waiting:
            self._wait_for_news()
            sentences = list(self._narrator.tell(self._table.poll()))
            report_repairs(self._context)
            if not self._as_json:
                print_lines(sentences)
            if trouble := self._table.trouble:
                raise trouble
            self._table.back_up()

    def _wait_for_news(self) -> None:
        """Block until another player may have written, a deadline passes, or a second has gone.

        A player whose process has died writes nothing, and is noticed only after the second.
        """
        shared = self._table.view.shared
        if shared is None or self._table.trouble:
            self._ended.wait(_IDLE_SECONDS)
            return
        for _poll in range(round(_IDLE_SECONDS / POLL_SECONDS)):
            if self._ended.wait(POLL_SECONDS) or self._table.may_have_news():
                return
            if shared.seconds_left(self._context.clock.time()) == 0:
                return

    def _keep_up(self) -> None:
        """Between commands, follow the saves and update their spare copy."""
        tells_news = self._table.view.shared is not None and not self._as_json
        while True:
            if tells_news:
                self._wait_for_news()
            else:
                self._ended.wait(_IDLE_SECONDS)
            with self._speaking:
                if self._ended.is_set():
                    return
                try:
                    self._catch_up()
                except Refusal as refusal:  # the session is lost, which the next command finds too
                    if tells_news:
                        self._end_now(refusal)
                    return
                except OSError:  # the terminal has gone, and reading will end too
                    return

    def _catch_up(self) -> None:
        try:
            if self._as_json:  # a program gets one line for each command, and no other
                self._table.sync()
            else:
                self._tell(self._table.poll())
        except Refusal as refusal:
            if refusal.ends_the_game:
                raise
            print_lines([explain(refusal, for_guest=self._context.is_guest)])
        report_repairs(self._context)
        self._table.back_up()

    def _end_now(self, refusal: Refusal) -> None:
        self._ending = refusal
        if sys.platform != "win32":  # where the next command ends it instead
            signal.pthread_kill(main_thread().ident or 0, signal.SIGINT)

    def _tell(self, views: list[View]) -> None:
        report_repairs(self._context)  # first, since they may be why the table has changed
        latest = self._table.view
        if any(view.event for view in views):
            timed_out = any(view.by_house and view.position.is_own_turn for view in views)
            self._may_be_typing_late = timed_out and latest.position.is_own_turn
        print_lines(self._narrator.tell_while_idle(views, latest, self._context.clock.time()))


def _lines() -> Iterator[str]:
    """Yield each line of input. Any bytes are taken, and a line that is too long is cut."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    with suppress(OSError):  # a terminal that has gone is the end of input
        while sys.stdin and (line := sys.stdin.readline(MAX_LINE + 2)):
            yield line.rstrip("\r\n")
            while len(line) > MAX_LINE and not line.endswith("\n"):
                line = sys.stdin.readline(MAX_LINE + 2)
