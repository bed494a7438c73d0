"""Sends random keys, clicks and resizes to the installed game in a real pty, and counts crashes.

    python -m benchmarks.streams FIRST_SEED COUNT STEPS [JOBS]

A seed fixes a stream's input, but not its timing, so a crash may not come again on the next run.
Nothing emulates the screen. A stream waits for the game about half the time: run two jobs a core.
"""

import argparse
import os
import re
import resource
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, chdir, closing, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.support import PROGRAM, environment, spawn
from bj_tui.game import daily
from bj_tui.game.tournament import Level
from bj_tui.refusal import Refusal
from bj_tui.services.context import open_context
from bj_tui.services.daily import Daily
from tests.support.daily import hit_until_bust, play_round

HUNG_SECONDS = 120
# The next burst waits for an answer to the last, and then for quiet, but only for so many seconds.
ANSWER, QUIET, LONGEST_PAUSE = 0.1, 0.025, 0.3
BURSTS, BURSTS_AT_THE_TABLE = (1, 1, 1, 1, 2, 3, 4, 8), (1, 1, 1, 1, 1, 1, 1, 4)
CHECK_EVERY = 25  # steps, after which the game must show that it has caught up
# Each lap starts with Escape, which leads back to the table and stops any simulation. Its first
# steps stay there, or a stream would seldom finish a round.
LAP, AT_THE_TABLE = 100, 60  # steps
STEPS_KEPT = 80

NAMED_KEYS = {
    "enter": "\r", "space": " ", "escape": "\x1b", "tab": "\t", "shift+tab": "\x1b[Z",
    "backspace": "\x7f", "delete": "\x1b[3~", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C",
    "left": "\x1b[D", "home": "\x1b[H", "end": "\x1b[F", "pageup": "\x1b[5~", "pagedown": "\x1b[6~",
    "ctrl+p": "\x10", "ctrl+l": "\x0c", "ctrl+c": "\x03",
}  # fmt: skip
TABLE_KEYS = [*"hhhsssssssdpprinn2-a", *["enter", "space"] * 5]
KEYS = [
    *"hhhhssssddpprinn12345+-bcktvmmlgafe?[ñ.0xuz*yojw!/",
    *["enter"] * 12,
    *["down", "escape"] * 4,
    *(name for name in NAMED_KEYS if name != "ctrl+c"),
]
SEARCHES = (
    "new game", "sessions", "settings", "chart", "review", "train", "simulate", "learn", "daily",
    "friends", "leave", "language", "theme", "ascii", "standard", "tournament", "say", "host",
)  # fmt: skip
PLAYABLE_SIZES = [(80, 24)] * 6 + [(40, 18), (50, 30), (79, 23), (120, 36), (200, 50)]
TINY_SIZES = [(39, 17), (20, 5), (2, 1)]
FRIENDS_COMMANDS = (
    *("deal", "deal", "deal", "hit", "stand", "stand", "split", "decline", "rebuy") * 3,
    *("tournament 2", "say [b]¡hola![/] 牌"),
)
SHARED_TABLE_KEYS = [*TABLE_KEYS * 3, "!"]
# What shows that a stream has reached something, in English. A stream may change the language.
SIGHTS = {
    "last round": "LAST ROUND",
    "tournament result": "Play again",
    "proposal": "Everyone who joins",
    "talk": "¡hola!",
    "host": "Remove",
    "daily result": "Copy to share",
    "planner": "Compare",
}

COUNTER = 'standard = "hi-lo"\ncount = true\ncount_checks = true\nbet_ramp = "0 1:2"\n'
RULES = [
    [],
    ["--rule", "side_bets=21+3,perfect-pairs,lucky-ladies"],
    ["--rule", "decks=2", "surrender=early", "side_bets=21+3"],
    ["--rule", "hole_card=false", "surrender=none", "charlie=5"],
    ["--bankroll", "50"],
]

_FULL_FRAME = re.compile(rb"\x1b\[1;1H[^\n]*\n\x1b\[2;1H")
_COMPLAINT = re.compile(rb"Traceback \(most|RuntimeWarning")
_REMEMBERED = 2**16  # bytes of output


class Crash(Exception):
    """The game failed. The message says how."""


class Outcome(NamedTuple):
    summary: str
    crash: str | None


class Game:
    """One run of the game on the full screen. A read raises EOFError once it has exited."""

    def __init__(self, arguments, home, size):
        with chdir(home):  # for any trip card that it saves
            self.child = spawn(
                [sys.executable, "-X", "faulthandler", PROGRAM, *arguments], home, size
            )
        self._output, self.sights = b"", set()

    def close(self):
        self.child.close(force=True)

    def send(self, text):
        with suppress(OSError):  # it has exited, as the next read will show
            self.child.send(text)

    def read(self, seconds):
        """Read what arrives within this time, and return whether anything did."""
        if not select.select([self.child.child_fd], [], [], seconds)[0]:
            return False
        data = b""
        with suppress(OSError):  # Linux's way to say that the other end has closed
            data = os.read(self.child.child_fd, _REMEMBERED)
        if not data:
            raise EOFError
        self._output = self._output[-_REMEMBERED:] + data
        self.sights |= {name for name, words in SIGHTS.items() if words.encode() in data}
        return True

    def pause(self, quiet=QUIET):
        """Read until the game has answered and been quiet, or until it is time to go on anyway."""
        end, is_answering = time.monotonic() + LONGEST_PAUSE, self.read(ANSWER)
        while is_answering and time.monotonic() < end:
            is_answering = self.read(quiet)

    def await_frame(self, nudge):
        """Send `nudge` each second until the whole screen has been painted."""
        self._check_output()
        self._output, end = b"", time.monotonic() + HUNG_SECONDS
        self.send(nudge)
        while not _FULL_FRAME.search(self._output):
            if time.monotonic() > end:
                raise Crash(f"it hung: no frame in {HUNG_SECONDS} s\n{self._stacks()}")
            if not self.read(1):
                self.send(nudge)

    def check_exit(self):
        """Wait for the game to exit, and raise Crash unless it did so tidily."""
        end = time.monotonic() + HUNG_SECONDS
        with suppress(EOFError):
            while time.monotonic() < end:
                self.read(1)
            raise Crash(f"it hung: still running {HUNG_SECONDS} s after Quit\n{self._stacks()}")
        self.child.wait()
        self._check_output()
        if self.child.status:
            last_words = self._output.rpartition(b"\x1b[?1049l")[2][-600:].decode(errors="replace")
            status = self.child.exitstatus or signal.Signals(self.child.signalstatus).name
            raise Crash(f"it ended with {status}: {last_words!r}")

    def _stacks(self):
        """Abort the game, and return what Python says that each of its threads was doing."""
        self.child.kill(signal.SIGABRT)
        with suppress(EOFError):
            while self.read(5):
                pass
        return self._output.rpartition(b"Fatal Python error")[2][-9000:].decode(errors="replace")

    def _check_output(self):
        if found := _COMPLAINT.search(self._output):
            raise Crash(self._output[found.start() :][:3000].decode(errors="replace"))


class Friend:
    """A second process at the shared table, which types commands without reading the answers."""

    def __init__(self, home, options):
        self._home = home
        subprocess.run(
            [PROGRAM, "join", "friday", "--as", "Ben", "--json", "--clock", "5", *options],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, env=environment(home), check=True,
        )  # fmt: skip
        self._start()

    def say(self, command):
        if self._process.poll() is not None:  # the stream may remove him, or delete the table
            self.close()
            self._start()
        with suppress(BrokenPipeError):
            self._process.stdin.write(f"{command}\n".encode())

    def close(self):
        try:
            errors = self._process.communicate(timeout=HUNG_SECONDS)[1]
        except subprocess.TimeoutExpired:
            self._process.kill()
            raise Crash("the second process hung") from None
        if _COMPLAINT.search(errors) or self._process.returncode < 0:
            raise Crash(f"the second process ended with {self._process.returncode}: {errors!r}")

    def _start(self):
        self._process = subprocess.Popen(
            [PROGRAM, "join", "friday", "--as", "Ben", "--json"], bufsize=0, stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment(self._home),
        )  # fmt: skip


class Stream:
    """One seed's random input, sent to as many runs of the game as it takes."""

    def __init__(self, seed, home):
        self.is_animated, self.is_counting, self.is_shared = seed % 2, seed % 3 == 0, seed % 4 >= 2
        self.recent = deque(maxlen=STEPS_KEPT)
        self.steps = self.starts = self.rounds = 0
        self.sights = set()
        self._seed, self._home, self._chance = seed, home, Random(seed)
        self._size, self._pointer = PLAYABLE_SIZES[0], "1;1"

    def play(self, steps):
        """Send this many steps, starting the game again after each Quit. Raise Crash at a fault."""
        speed = "fast" if self.is_animated else "none"
        config = f'dealing_speed = "{speed}"\n{COUNTER * self.is_counting}'
        (self._home / "config.toml").write_text(config)
        options = ["--seed", str(self._seed), *RULES[self._seed % len(RULES)]]
        if self._seed % 8 < 2:
            level = self._chance.choice(list(Level))
            options = ["tournament", "--rounds", "3", "--level", level, *options]
        elif self._seed % 8 == 4:
            options = ["daily"]
            _play_daily_to_its_last_round(self._home)
        else:
            options += ["--computers", str(self._chance.choice([0, 0, 2]))]
        with ExitStack() as stack:
            friend = self.is_shared and stack.enter_context(closing(Friend(self._home, options)))
            while self.steps < steps:
                arguments = ["join", "friday", "--as", "Ana"] if friend else options
                self._play_until_quit(arguments, friend, steps)
                options = []
        self._check_files()

    def _play_until_quit(self, arguments, friend, steps):
        self.starts += 1
        self.recent.append("START")
        self._size = self._chance.choice(PLAYABLE_SIZES)
        with closing(Game(arguments, self._home, self._size)) as game:
            with suppress(EOFError):
                game.await_frame("")
                while self.steps < steps:
                    if friend and self._chance.random() < 0.3:
                        friend.say(self._chance.choice(FRIENDS_COMMANDS))
                    self._send_burst(game)
                game.send(self._key("ctrl+c"))
            game.check_exit()
        self.sights |= game.sights
        self._check_files()

    def _send_burst(self, game):
        chance, before = self._chance, self.steps
        roll = chance.random()
        if roll < 0.008 or (self._size in TINY_SIZES and roll < 0.4):
            self._resize(game, chance.choice(PLAYABLE_SIZES + TINY_SIZES))
        elif roll > 0.975 and not self._is_at_the_table:
            self._search(game, chance.choice(SEARCHES))
        length = chance.choice(BURSTS_AT_THE_TABLE if self._is_at_the_table else BURSTS)
        game.send("".join(self._step() for _ in range(length)))
        self.recent.append("|")  # the end of a burst
        game.pause()
        if before // CHECK_EVERY != self.steps // CHECK_EVERY:
            if self._size in TINY_SIZES:
                self._resize(game, PLAYABLE_SIZES[0])
            game.await_frame(self._with_report(NAMED_KEYS["ctrl+l"]))
        if before // LAP != self.steps // LAP:
            game.send("".join(self._key("escape") for _ in range(4)))

    @property
    def _is_at_the_table(self):
        return self.steps % LAP < AT_THE_TABLE

    def _step(self):
        """Return the bytes of one random key, click or turn of the wheel."""
        chance, roll = self._chance, self._chance.random()
        self.steps += 1
        if roll < 0.002:
            return self._key(chance.choice(["q", "q", "ctrl+c"]))
        if self._is_at_the_table:
            return self._key(chance.choice(SHARED_TABLE_KEYS if self.is_shared else TABLE_KEYS))
        if roll > 0.25:
            return self._key(chance.choice(KEYS))
        self._pointer = ";".join(str(chance.randint(1, length)) for length in self._size)
        if roll < 0.21:
            self.recent.append(f"click({self._pointer})")
            return f"\x1b[<0;{self._pointer}M\x1b[<0;{self._pointer}m"
        self.recent.append(f"wheel({self._pointer})")
        return f"\x1b[<{chance.choice([64, 65])};{self._pointer}M"

    def _key(self, name):
        self.recent.append(name)
        return self._with_report(NAMED_KEYS.get(name, name))

    def _with_report(self, text):
        """Return a key with a mouse report after it, so that a burst is not taken for a paste."""
        return f"{text}\x1b[<35;{self._pointer}M"

    def _resize(self, game, size):
        self.recent.append("resize({}x{})".format(*size))
        self._size = size
        game.child.setwinsize(*size[::-1])

    def _search(self, game, words):
        """Choose something in the palette, which random keys would seldom reach."""
        game.send(f"{self._key('ctrl+p')}\x1b[200~{words}\x1b[201~")
        self.recent.append(f"paste({words})")
        game.pause(LONGEST_PAUSE)
        game.send(self._key("enter"))

    def _check_files(self):
        if (self._home / "crash.log").exists():
            raise Crash("it left a crash.log")
        try:
            context = open_context(self._home)
            sessions = context.saves.sessions()
            self.rounds = sum(1 for saved in sessions for _ in context.saves.history(saved))
        except Refusal as refusal:
            raise Crash(f"its files do not open: {refusal!r}") from None
        if repairs := context.take_repairs():
            raise Crash(f"its saves needed repair: {repairs}")


def _play_daily_to_its_last_round(home):
    table = Daily(open_context(home)).open()
    while table.view.round < daily.ROUNDS - 1:
        play_round(table, hit_until_bust)
    table.close()


def run_stream(seed, steps, cache):
    """Play one stream in a home of its own, and return how it went."""
    with tempfile.TemporaryDirectory() as folder:
        home, crash, cpu = Path(folder), None, _cpu_seconds()
        (home / "cache.db").symlink_to(cache)  # so that each chart is derived once in a run
        stream = Stream(seed, home)
        try:
            stream.play(steps)
        except Crash as error:
            log = (home / "crash.log").read_text() if (home / "crash.log").exists() else ""
            crash = f"{error}\n{log}Last steps: {' '.join(stream.recent)}"
    kinds = {"animated": stream.is_animated, "counter": stream.is_counting}
    kinds["shared"] = stream.is_shared
    summary = (
        f"Seed {seed} ({', '.join(filter(kinds.get, kinds)) or 'plain'}): {stream.steps:,} steps,"
        f" {stream.starts} starts, {stream.rounds} rounds, {_cpu_seconds() - cpu:.0f} s of CPU."
        f" It reached: {', '.join(sorted(stream.sights)) or 'nothing of note'}"
    )
    return Outcome(summary, crash)


def _cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.streams")
    for name in ("first_seed", "count", "steps"):
        parser.add_argument(name, type=int)
    parser.add_argument("jobs", type=int, nargs="?", default=2)
    arguments, crashes = parser.parse_args(), 0
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.count)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(arguments.jobs) as pool:
        (cache := Path(folder, "cache.db")).touch()
        for outcome in pool.map(partial(run_stream, steps=arguments.steps, cache=cache), seeds):
            print(outcome.summary, flush=True)
            if outcome.crash:
                crashes += 1
                print(f"CRASH: {outcome.crash}\n", flush=True)
    print(f"{crashes} of {arguments.count} streams of {arguments.steps:,} steps crashed.")
    return bool(crashes)


if __name__ == "__main__":
    sys.exit(main())
