"""Start-up, key to paint, bytes and memory, beside a bare Textual app and release 2.

python -m benchmarks.table [frames] [keys] [animation] [memory]
"""

import sys
from pathlib import Path
from statistics import median, quantiles

from benchmarks.support import PROGRAM, Timed, both_releases, report, run_parts, twin_of
from bj_tui.services.context import open_context
from bj_tui.services.sessions import SessionOptions, new_state

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
OPTIONS = ["--session", "main", "--seed", "1", "--bankroll", "1000000"]
STILL = [*OPTIONS, "--no-animation"]
STARTS, KEYS, ANIMATED_ROUNDS, LONG_RUN, MARK_EVERY = 21, 300, 20, 1000, 500
TIMES_BARE_APP, SHARE_OF_RELEASE_2, HIT_KB = 2.1, 0.75, 3  # the targets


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
        ratio = time / medians["bare Textual app"]
        verdict = (f"{TIMES_BARE_APP}x", ratio <= TIMES_BARE_APP) if name.startswith("now") else ()
        report(f"First frame, {name}", f"{time:.0f} ms, {ratio:.2f}x", *verdict)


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
    old_presses, new_presses = zip(*pairs, strict=True)
    for what, pick in (("median", median), ("p95", lambda times: quantiles(times, n=20)[-1])):
        before, now = (
            1000 * pick([press.seconds for press in each]) for each in (old_presses, new_presses)
        )
        report(
            f"Key to last byte, {label}, {what}",
            f"{now:.1f} ms, {now / before:.2f}x release 2's {before:.1f} ms",
            f"{SHARE_OF_RELEASE_2}x",
            now <= SHARE_OF_RELEASE_2 * before,
        )
    for name, presses in zip(programs, (old_presses, new_presses), strict=True):
        hits = [press.bytes_sent / 1024 for press in presses if press.is_ordinary_hit]
        figure = f"median {median(hits):.1f} KB, most {max(hits):.1f} KB"
        verdict = (f"{HIT_KB} KB", max(hits) <= HIT_KB) if name == "now" else ()
        report(f"An ordinary hit, {name}, {label}", figure, *verdict)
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
        report("Memory, bare Textual app", f"{app.megabytes:.1f} MB")
    old, new = (
        dict(sizes_in_a_long_game(program, new_home(folder / name), twin(folder)))
        for name, program in both_releases(folder).items()
    )
    for rounds, size in new.items():
        figure = f"{size:.1f} MB, release 2's {old[rounds]:.1f} MB"
        report(f"Memory after {rounds:,} rounds", figure, "release 2", size <= old[rounds])


def sizes_in_a_long_game(program, home, table):
    """Yield how many rounds have been played and the megabytes in use, at each mark."""
    with Timed([*program, *STILL], home) as game:
        for mark in range(MARK_EVERY, LONG_RUN + 1, MARK_EVERY):
            while table.view.round < mark or table.view.position.staked:
                game.play(table, quiet=0.06)
            game.drain(10)  # a pause between rounds, in which they are graded for the records
            assert game.rounds == mark, "a key was lost: is the machine busy?"
            yield mark, game.megabytes


if __name__ == "__main__":
    run_parts({"frames": first_frames, "keys": keys, "animation": animation, "memory": memory})
