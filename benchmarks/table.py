"""Start-up, key to paint, bytes and memory, beside a bare Textual app and release 2.

python -m benchmarks.table [frames] [keys] [animation] [memory]
"""

import sys
from pathlib import Path
from statistics import median, quantiles

from benchmarks.support import PROGRAM, Timed, both_releases, no_slower, report, run_parts, twin_of
from bj_tui.services.context import open_context
from bj_tui.services.sessions import SessionOptions, new_state

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
OPTIONS = ["--session", "main", "--seed", "1", "--bankroll", "1000000"]
STILL = [*OPTIONS, "--no-animation"]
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


def first_frames(folder):
    programs = both_releases(folder)
    for name, program in programs.items():
        with Timed([*program, *STILL], new_home(folder / f"{name} resumed")) as game:
            game.play(twin(folder))
    times = {}
    for run in range(STARTS):  # in turn, so that all meet the same machine
        starts = [("bare Textual app", BARE, folder, "Nothing but")]
        for name, program in programs.items():
            game = [*program, *STILL]
            starts.append((f"{name}, new", game, new_home(folder / f"{name} {run}")))
            starts.append((f"{name}, resumed", game, folder / f"{name} resumed"))
        for name, *start in starts:
            with Timed(*start) as started:
                times.setdefault(name, []).append(1000 * started.first_frame)
    medians = {name: median(runs) for name, runs in times.items()}
    for name, time in medians.items():
        figure = f"{time:.0f} ms, {time / medians['bare Textual app']:.2f}x"
        before = medians[name.replace("now", "release 2")]
        report(f"First frame, {name}", figure, *no_slower(name, time, before))


def keys(folder):
    programs = both_releases(folder)
    for coach in (False, True):
        keys_in_turn(folder, programs, coach)


def keys_in_turn(folder, programs, coach):
    label, config = ("coach on", "coach = true\n") if coach else ("coach off", "coach = false\n")
    old, new = (
        Timed([*program, *STILL], new_home(folder / f"{name} {label}", config))
        for name, program in programs.items()
    )
    with old, new:
        old_twin, new_twin = twin(folder), twin(folder)
        old.play(old_twin, quiet=2), new.play(new_twin, quiet=2)  # the coach derives its chart
        pairs = [(old.play(old_twin), new.play(new_twin)) for _ in range(KEYS)]
        assert old.rounds == new.rounds == new_twin.view.round - bool(new_twin.view.position.staked)
        new.drain(1)
        idle = len(new.drain(3))
    before = median(1000 * press.seconds for press, _new in pairs)
    for name, presses in zip(programs, zip(*pairs, strict=True), strict=True):
        times = [1000 * press.seconds for press in presses]
        middle, p95 = median(times), quantiles(times, n=20)[-1]
        report(
            f"Key to last byte, {name}, {label}",
            f"median {middle:.1f} ms, p95 {p95:.1f} ms",
            *no_slower(name, middle, before),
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
    with Timed([PROGRAM, *OPTIONS], folder / "animated") as game:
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
    with Timed([PROGRAM, *STILL], folder / "long") as game:
        for mark in range(MARK_EVERY, LONG_RUN + 1, MARK_EVERY):
            while table.view.round < mark or table.view.position.staked:
                game.play(table, quiet=0.06)
            game.drain(10)  # a pause between rounds, in which they are graded for the records
            size = game.megabytes
            figure = f"{size:.1f} MB, {size / bare:.2f}x"
            report(f"Memory after {mark:,} rounds, coach off", figure, "2x", size <= 2 * bare)


if __name__ == "__main__":
    run_parts({"frames": first_frames, "keys": keys, "animation": animation, "memory": memory})
