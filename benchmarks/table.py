"""Start-up, key to paint, bytes and memory of the installed program, beside a bare Textual app."""

import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from benchmarks.support import PROGRAM, Timed, report
from bj_tui.services.casino import Casino

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
GAME = [PROGRAM, "--session", "main", "--no-animation", "--seed", "1", "--bankroll", "1000000"]
FRAME = 1000 / 60
STARTS, KEYS, LONG_RUN, MARK_EVERY = 31, 400, 10_000, 1000


def first_frames(folder):
    resumed = folder / "resumed"
    with Timed(GAME, resumed, "Quit") as game:
        game.play()
    times = {"bare": [], "new": [], "resumed": []}
    for run in range(STARTS):  # in turn, so that all three meet the same machine
        for name, command, home, words in (
            ("bare", BARE, folder, "Nothing but"),
            ("new", GAME, folder / f"new{run}", "Quit"),
            ("resumed", GAME, resumed, "Quit"),
        ):
            with Timed(command, home, words) as started:
                times[name].append(1000 * started.first_frame)
    bare = median(times.pop("bare"))
    report("First frame, bare Textual app", f"{bare:.0f} ms")
    for name, runs in times.items():
        ratio = median(runs) / bare
        report(
            f"First frame, {name} game",
            f"{median(runs):.0f} ms, {ratio:.2f}x",
            "1.8x",
            ratio <= 1.8,
        )


def keys(folder, coach):
    home, label = folder / f"coach-{coach}", "on" if coach else "off"
    Casino(home).change_settings(coach=coach)
    with Timed(GAME, home, "Quit") as game:
        presses = [game.play() for _ in range(KEYS)]
        game.drain(1)
        idle = len(game.drain(3))
    times = [1000 * press.seconds for press in presses]
    middle, p95 = median(times), quantiles(times, n=20)[-1]
    met = middle <= FRAME and p95 <= 2 * FRAME
    report(
        f"Key to paint, coach {label}",
        f"median {middle:.1f} ms, p95 {p95:.1f} ms",
        "16.7, 33.3",
        met,
    )
    hits = [press.bytes_sent / 1024 for press in presses if press.is_ordinary_hit]
    figure = f"median {median(hits):.1f} KB, most {max(hits):.1f} KB"
    report(f"An ordinary hit, coach {label}", figure, "4 KB", max(hits) <= 4)
    report(f"Idle for 3 s, coach {label}", f"{idle} bytes", "0", idle == 0)


def memory(folder):
    with Timed(BARE, folder, "Nothing but") as app:
        bare = app.megabytes
    report("Memory, bare Textual app", f"{bare:.1f} MB")
    marks = {}
    with Timed(GAME, folder / "long", "Quit") as game:
        while (round := game.rounds) <= LONG_RUN:
            game.play(quiet=0.002)
            if round and round % MARK_EVERY == 0:
                marks[round] = game.megabytes
    for round, size in marks.items():
        figure = f"{size:.1f} MB, {size / bare:.2f}x"
        report(f"Memory after {round:,} rounds, coach off", figure, "2x", size <= 2 * bare)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        first_frames(Path(name))
        keys(Path(name), coach=False)
        keys(Path(name), coach=True)
        memory(Path(name))
