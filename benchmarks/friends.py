"""Shared tables: how soon a move shows elsewhere, what waiting costs, and ten tables at once."""

import json
import os
import select
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.support import PROGRAM, Timed, report
from bj_tui.services.context import open_context

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed")
MOVES, TABLES, CROWD_SECONDS, IDLE_SECONDS = 60, 10, 60, 20
QUIET, DEALT = 0.15, 1.2  # seconds without output, after which a paint or a deal is over


def last_bytes(games, quiet):
    """When each last wrote, once all have stopped."""
    files, last = {game.child.child_fd: game for game in games}, {}
    while ready := select.select(files, [], [], quiet)[0]:
        for file in ready:
            os.read(file, 65536)
            last[files[file]] = time.perf_counter()
    return last


def delays(games, home):
    """From a key to the last byte on each other screen, for moves that leave the round in play."""
    saves, found = open_context(home).saves, []
    while len(found) < MOVES * (len(games) - 1):
        position = saves.find("friday").state.game().position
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
        if saves.find("friday").state.mid_hand:
            found += [at - start for game, at in last.items() if game is not mover]
        else:
            last_bytes(games, DEALT)
    return found


def share_of_a_core(game, seconds):
    def used():
        fields = Path(f"/proc/{game.child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


def bot(home, number, end):
    """It takes 1 to 3 seconds over each move. Returns how its commands were answered."""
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
            if state["phase"] == "betting":
                say("deal")
            elif state["phase"] == "insurance":
                say("decline")
            else:
                say("hit" if state["hands"][state["active"]]["total"] < 15 else "stand")
        game.stdin.close()
    return answers


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        home, options = Path(folder), ["--seed", "1", "--clock", "0"]
        commands = ([PROGRAM, "join", "friday", "--as", name, *options] for name in NAMES)
        games = [stack.enter_context(Timed(command, home, "Quit")) for command in commands]
        last_bytes(games, 3)
        taken = [1000 * seconds for seconds in delays(games, home)]
        p95 = quantiles(taken, n=20)[-1]
        figure = f"median {median(taken):.0f} ms, p95 {p95:.0f}"
        report("Another's move on screen, at five", figure, "150 ms", p95 <= 150)
        last_bytes(games, 3)
        share = share_of_a_core(games[-1], IDLE_SECONDS)
        report("A waiting player", f"{share:.1%} of a core", "2%", share < 0.02)

        with ThreadPoolExecutor(5 * TABLES) as pool:
            end = time.monotonic() + CROWD_SECONDS
            bots = [pool.submit(bot, home, number, end) for number in range(5 * TABLES)]
            time.sleep(CROWD_SECONDS / 2)
            share = share_of_a_core(games[-1], IDLE_SECONDS)
            answers = sum((each.result() for each in bots), Counter())
        report("The same, beside ten busy tables", f"{share:.1%} of a core", "2%", share < 0.02)
        figure = ", ".join(f"{count:,} {code}" for code, count in answers.items())
        report("Ten tables of five", figure, "no refusal", set(answers) == {"accepted"})


if __name__ == "__main__":
    main()
