"""Shared tables: how soon a move or a message shows, what waiting costs, and ten tables at once.

python -m benchmarks.friends [moves] [talk] [crowd]
"""

import json
import os
import select
import sqlite3
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.support import PROGRAM, Timed, both_releases, no_slower, report, run_parts
from bj_tui.parsing.talk import MAX_MESSAGE
from bj_tui.services.context import open_context
from bj_tui.storage.talk_records import MESSAGES_KEPT

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed")
MOVES, TABLES, CROWD_SECONDS, IDLE_SECONDS = 60, 10, 60, 20
QUIET, DEALT = 0.15, 1.2  # seconds without output, after which a paint or a deal is over


def last_bytes(games, quiet):
    """Wait until all the games are quiet, and return when each last wrote."""
    files, last = {game.child.child_fd: game for game in games}, {}
    while ready := select.select(files, [], [], quiet)[0]:
        for file in ready:
            os.read(file, 65536)
            last[files[file]] = time.perf_counter()
    return last


def delays(games):
    """Yield, for each move that leaves the round in play, the seconds until the others show it."""
    while True:
        position = position_at(games[0].home)
        if position.active is None:
            for game in games:
                game.child.send("\r")
            last_bytes(games, DEALT)
            continue
        mover = games[position.hand.owner]
        key = "n" if position.phase == "insurance" else "hs"[position.hand.total.points > 13]
        mover.child.send("\x1b[15~")  # F5, or a repeated key would wait in case it is held
        last_bytes(games, QUIET)
        start = time.perf_counter()
        mover.child.send(key)
        time.sleep(0.02)
        last = last_bytes(games, QUIET)
        if position_at(games[0].home).active is None:
            last_bytes(games, DEALT)
        else:
            yield [at - start for game, at in last.items() if game is not mover]


def position_at(home):
    return session_at(home).game().position


def session_at(home):
    """Return the table as it is saved. It is read from a copy, which may be of an older format."""
    with tempfile.TemporaryDirectory() as copy:
        source, target = (sqlite3.connect(Path(each, "saves.db")) for each in (home, copy))
        with closing(source), closing(target):
            source.backup(target)
        return open_context(Path(copy)).saves.find("friday").state


def share_of_a_core(game, seconds):
    def used():
        fields = Path(f"/proc/{game.child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def bot(home, number, end):
    """Play until `end`, taking 1 to 3 seconds a move. Return how the commands were answered."""
    table, name, chance = f"t{number // 5}", NAMES[number % 5], Random(number)
    command = [PROGRAM, "join", table, "--as", name, "--json"]
    environment, answers = os.environ | {"BJ_TUI_HOME": str(home)}, Counter()
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, env=environment) as game:

        def say(line):
            print(line, file=game.stdin, flush=True)
            state = json.loads(game.stdout.readline())
            answers[state["error"]["code"] if state["error"] else "accepted"] += 1
            return state

        game.stdout.readline()
        while (state := say("wait"))["phase"] != "betting" or time.monotonic() < end:
            time.sleep(chance.uniform(1, 3))
            if state["phase"] == "betting" and chance.random() < 0.5:
                say("say one more")
            if state["phase"] == "betting":
                say("deal")
            elif state["phase"] == "insurance":
                say("decline")
            else:
                say("hit" if state["hands"][state["active"]]["total"] < 15 else "stand")
        game.stdin.close()
    return answers


def seat_five(stack, program, home):
    """Start five players at one table. They are closed with `stack`."""
    options = ["--seed", "1", "--clock", "0"]
    commands = ([*program, "join", "friday", "--as", name, *options] for name in NAMES)
    games = [stack.enter_context(Timed(command, home)) for command in commands]
    last_bytes(games, 3)
    return games


def moves(folder):
    """Time the same moves at a table of each release, in turn."""
    programs = both_releases(folder)
    with ExitStack() as stack:
        tables = [seat_five(stack, program, folder / name) for name, program in programs.items()]
        pairs = list(islice(zip(*map(delays, tables), strict=True), MOVES))
    medians = {}
    for name, each_move in zip(programs, zip(*pairs, strict=True), strict=True):
        taken = [1000 * seconds for screens in each_move for seconds in screens]
        medians[name], p95 = median(taken), quantiles(taken, n=20)[-1]
        figure = f"median {medians[name]:.0f} ms, p95 {p95:.0f} ms"
        target = no_slower(name, medians[name], medians["release 2"])
        report(f"Another's move, at five, {name}", figure, *target)
    report("The same, now, at p95", f"{p95:.0f} ms", "150 ms", p95 <= 150)


def talk(home):
    """Time messages of full length to the other screens, and then moves with fifty of them kept."""
    with ExitStack() as stack:
        games, taken = seat_five(stack, [PROGRAM], home), []
        for number in range(MESSAGES_KEPT):
            speaker = games[number % len(games)]
            for keys in ("/", f"{number} {'blah ' * MAX_MESSAGE}"[:MAX_MESSAGE]):
                speaker.child.send(keys)
                time.sleep(QUIET)
                last_bytes(games, QUIET)
            start = time.perf_counter()
            speaker.child.send("\r")
            time.sleep(0.02)
            last = last_bytes(games, QUIET)
            taken.append([at - start for game, at in last.items() if game is not speaker])
        assert len(session_at(home).messages) == MESSAGES_KEPT
        timings = {"Another's message": taken, "Another's move": list(islice(delays(games), MOVES))}
        share = share_of_a_core(games[-1], IDLE_SECONDS)
    for what, each_time in timings.items():
        times = [1000 * seconds for screens in each_time for seconds in screens]
        p95 = quantiles(times, n=20)[-1]
        figure = f"median {median(times):.0f} ms, p95 {p95:.0f} ms"
        report(f"{what}, amid talk", figure, "150 ms", p95 <= 150)
    report("A waiting player, amid talk", f"{share:.1%} of a core", "2%", share < 0.02)


def crowd(home):
    """Measure what a waiting player costs, alone and then beside ten busy tables."""
    with ExitStack() as stack:
        waiting = seat_five(stack, [PROGRAM], home)[-1]
        share = share_of_a_core(waiting, IDLE_SECONDS)
        report("A waiting player", f"{share:.1%} of a core", "2%", share < 0.02)
        with ThreadPoolExecutor(5 * TABLES) as pool:
            end = time.monotonic() + CROWD_SECONDS
            bots = [pool.submit(bot, home, number, end) for number in range(5 * TABLES)]
            time.sleep(CROWD_SECONDS / 2)
            share = share_of_a_core(waiting, IDLE_SECONDS)
            answers = sum((each.result() for each in bots), Counter())
    report("The same, beside ten busy tables", f"{share:.1%} of a core", "2%", share < 0.02)
    figure = ", ".join(f"{count:,} {code}" for code, count in answers.items())
    report("Ten tables of five", figure, "no refusal", set(answers) == {"accepted"})


if __name__ == "__main__":
    run_parts({"moves": moves, "talk": talk, "crowd": crowd})
