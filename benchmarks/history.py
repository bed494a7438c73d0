"""Whether a long history slows the table, and how fast review and exports are with one."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.support import PROGRAM, Timed, report, twin_of
from bj_tui.services.context import open_context
from bj_tui.services.sessions import SessionOptions, new_state
from bj_tui.services.store import MemoryStore
from bj_tui.services.table import TableService
from bj_tui.storage.rows import round_row

SIZES = (0, 10_000, 100_000)
RUNS = 21
GAME = [PROGRAM, "--no-animation"]


def fill(home, rounds):
    """Save a session of real rounds, played by the chart but for one random move in twenty."""
    context, chance, history = open_context(home), Random(1), []
    session = new_state(context.preferences, SessionOptions(seed=1, buy_in=100_000_000))
    store = MemoryStore("main", session)
    table = TableService(store, context.preferences.settings, context.strategy, context.clock)
    chart = context.strategy.chart(session.setup.rules)
    for _ in range(rounds):
        position = table.deal()[-1].position
        while position.active is not None:
            move = (
                chance.choice(position.actions) if chance.random() < 0.05 else chart.play(position)
            )
            position = table.act(move)[-1].position
        history.append(store.state.session.round)
    context.saves.create("main", store.state.session, lambda: map(round_row, history))
    while context.saves.back_up():
        pass


def command(home, *arguments):
    """Run bj-tui, and return the seconds that it took and its peak memory in megabytes."""
    start, env = time.perf_counter(), os.environ | {"BJ_TUI_HOME": str(home)}
    child = subprocess.Popen([PROGRAM, *arguments], env=env, stdout=subprocess.DEVNULL)
    peak = 0
    while child.poll() is None:  # getrusage would count this process's size at the fork
        status = Path(f"/proc/{child.pid}/status").read_text().partition("VmHWM:")[2].split()
        peak = int(status[0]) if status else peak
        time.sleep(0.02)
    assert child.returncode == 0
    return time.perf_counter() - start, peak / 1024


def the_table(homes):
    """Report the time to start, to resume and to move, for each size of history."""
    times = {(what, size): [] for what in ("Resuming", "Starting anew", "A move") for size in SIZES}
    for run in range(RUNS):  # in turn, so that all sizes meet the same machine
        for size, home in homes.items():
            with Timed([*GAME, "--session", f"new{run}"], home) as game:
                times["Starting anew", size].append(game.first_frame)
            with Timed([*GAME, "--session", "main"], home) as game:
                times["Resuming", size].append(game.first_frame)
                context = open_context(home)
                twin = twin_of(context, context.saves.find("main").state)
                times["A move", size] += [game.play(twin).seconds for _ in range(12)]
    for (what, size), runs in times.items():
        ratio = median(runs) / median(times[what, 0])
        figure = f"{1000 * median(runs):.1f} ms" + f", {ratio:.2f}x" * bool(size)
        report(f"{what}, {size:,} rounds saved", figure, *(("1.1x", ratio <= 1.1) if size else ()))


def opening_review(home, words):
    """Return the seconds from pressing the Review key until these words appear."""
    with Timed([*GAME, "--session", "main"], home) as game:
        start = time.perf_counter()
        game.child.send("v")
        return game.until(words, start)


def review(size, home):
    """Report the time and memory of review, history, export and import for one size of history."""
    report(
        f"Review starts to fill in, {size:,} ungraded", f"{opening_review(home, 'Wagered'):.2f} s"
    )
    report("Grading the rest", f"{command(home, 'stats', '--session', 'main')[0]:.0f} s")
    seconds = median(opening_review(home, "Wagered") for _ in range(5))
    report(f"Review opens, {size:,} graded", f"{seconds:.2f} s", "0.5 s", seconds <= 0.5)
    seconds, megabytes = command(home, "history", "--csv", "--session", "main")
    figure = f"{seconds:.1f} s, {megabytes:.1f} MB"
    report(f"history --csv, {size:,}", figure, "10 s", seconds < 10)
    seconds, megabytes = command(home, "sessions", "export", "main")
    report(f"sessions export, {size:,}", f"{seconds:.1f} s, {megabytes:.1f} MB")
    command(home, "sessions", "export", "main", file := str(home / "export.json"))
    seconds, megabytes = command(home / "elsewhere", "sessions", "import", file)
    figure = f"{seconds:.0f} s, {megabytes:.1f} MB"
    report(f"sessions import, {size:,}", figure, "150 MB", megabytes <= 150)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        homes = {size: Path(name) / str(size) for size in SIZES}
        for size, home in homes.items():
            fill(home, size)
        the_table(homes)
        for size in SIZES[1:]:
            review(size, homes[size])
