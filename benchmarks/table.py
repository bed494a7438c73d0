"""Start-up, key to paint, bytes and memory, beside a bare Textual app and release 1."""

import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from benchmarks.support import PROGRAM, Timed, release_1, report, twin_of
from bj_tui.services.context import open_context
from bj_tui.services.sessions import SessionOptions, new_state

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
OPTIONS = ["--session", "main", "--seed", "1", "--bankroll", "1000000"]
STILL = [*OPTIONS, "--no-animation"]
FRAME = 1000 / 60  # ms
STARTS, KEYS, ANIMATED_ROUNDS, LONG_RUN, MARK_EVERY = 21, 300, 20, 1500, 500


def new_home(folder, config="coach = false\n"):
    folder.mkdir()
    (folder / "config.toml").write_text(config)
    return folder


def twin(folder):
    context = open_context(folder / "twin")
    return twin_of(
        context, new_state(context.preferences, SessionOptions(seed=1, buy_in=100_000_000))
    )


def first_frames(folder, programs):
    for name, program in programs.items():
        with Timed([*program, *STILL], new_home(folder / f"{name} resumed"), "Quit") as game:
            game.play(twin(folder))
    times = {}
    for run in range(STARTS):  # in turn, so that all meet the same machine
        starts = [("bare Textual app", BARE, folder, "Nothing but")]
        for name, program in programs.items():
            game = [*program, *STILL]
            starts.append((f"{name}, new", game, new_home(folder / f"{name} {run}"), "Quit"))
            starts.append((f"{name}, resumed", game, folder / f"{name} resumed", "Quit"))
        for name, *start in starts:
            with Timed(*start) as started:
                times.setdefault(name, []).append(1000 * started.first_frame)
    for name, runs in times.items():
        ratio = median(runs) / median(times["bare Textual app"])
        target = ("1.6x", ratio <= 1.6) if name.startswith("now") else ()
        report(f"First frame, {name}", f"{median(runs):.0f} ms, {ratio:.2f}x", *target)


def keys(folder, programs, coach):
    label, config = ("coach on", "coach = true\n") if coach else ("coach off", "coach = false\n")
    old, new = (
        Timed([*program, *STILL], new_home(folder / f"{name} {label}", config), "Quit")
        for name, program in programs.items()
    )
    with old, new:
        old_twin, new_twin = twin(folder), twin(folder)
        old.play(old_twin, quiet=2), new.play(new_twin, quiet=2)  # the coach derives its chart
        pairs = [(old.play(old_twin), new.play(new_twin)) for _ in range(KEYS)]
        assert old.rounds == new.rounds == new_twin.view.round - bool(new_twin.view.position.staked)
        new.drain(1)
        idle = len(new.drain(3))
    for name, presses in zip(programs, zip(*pairs, strict=True), strict=True):
        times = [1000 * press.seconds for press in presses]
        middle, p95 = median(times), quantiles(times, n=20)[-1]
        report(
            f"Key to last byte, {name}, {label}",
            f"median {middle:.1f} ms, p95 {p95:.1f} ms",
            *(("17, 33 ms", middle <= FRAME and p95 <= 2 * FRAME) if name == "now" else ()),
        )
        hits = [press.bytes_sent / 1024 for press in presses if press.is_ordinary_hit]
        figure = f"median {median(hits):.1f} KB, most {max(hits):.1f} KB"
        report(
            f"An ordinary hit, {name}, {label}",
            figure,
            *(("3 KB", max(hits) <= 3) if name == "now" else ()),
        )
    report(f"Idle for 3 s, {label}", f"{idle} bytes", "0", idle == 0)


def animation(folder):
    table, rounds = twin(folder), {}
    with Timed([PROGRAM, *OPTIONS], folder / "animated", "Quit") as game:
        while table.view.round <= ANIMATED_ROUNDS:
            sent = game.play(table, quiet=1).bytes_sent
            rounds[table.view.round] = rounds.get(table.view.round, 0) + sent / 1024
    sizes = list(rounds.values())[:-1]
    figure = f"median {median(sizes):.1f} KB, most {max(sizes):.1f} KB"
    report("An animated round", figure, "40 KB", max(sizes) <= 40)


def memory(folder):
    with Timed(BARE, folder, "Nothing but") as app:
        bare = app.megabytes
    report("Memory, bare Textual app", f"{bare:.1f} MB")
    table = twin(folder)
    with Timed([PROGRAM, *STILL], folder / "long", "Quit") as game:
        for mark in range(MARK_EVERY, LONG_RUN + 1, MARK_EVERY):
            while table.view.round < mark or table.view.position.staked:
                game.play(table, quiet=0.06)
            game.drain(10)  # a pause between rounds, in which they are graded for the records
            size = game.megabytes
            figure = f"{size:.1f} MB, {size / bare:.2f}x"
            report(f"Memory after {mark:,} rounds, coach off", figure, "2x", size <= 2 * bare)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = {"release 1": release_1(folder / "source"), "now": [PROGRAM]}
        first_frames(folder, programs)
        keys(folder, programs, coach=False)
        keys(folder, programs, coach=True)
        animation(folder)
        memory(folder)
