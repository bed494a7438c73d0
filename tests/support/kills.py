"""Kills the real program at random instants, and compares it with a game that was never broken."""

import signal
import time
from collections import Counter
from random import Random

from bj_tui.game.position import Phase
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services.sessions import SessionOptions, Sessions
from tests.support.context import new_context
from tests.support.tables import perform
from tests.support.terminal import PAST_THE_GUARD, Terminal

BANKROLL = 100_000  # dollars, so that it never runs out


def facts(home):
    """All that is stored, less the clock."""
    saves = new_context(home).saves
    entry = saves.find("main")
    assert not saves.repairs
    timeless = {"result": {"ended_at"}}
    history = [round.model_dump(exclude=timeless) for round in saves.history(entry)]
    return entry.state.model_dump(exclude={"round": timeless}), history


def kill_again_and_again(folder, kills, seed):
    chance, outcomes = Random(seed), Counter()
    home, twin_home = folder / "killed", folder / "unbroken"
    twin = Sessions(new_context(twin_home)).open(
        "main", SessionOptions(seed=seed, buy_in=BANKROLL * 100)
    )
    options = f"--session main --no-animation --seed {seed} --bankroll {BANKROLL}".split()

    def next_move():
        position = twin.view.position
        legal = position.actions
        move = "deal" if position.phase is Phase.BETTING else chance.choice(legal)
        move = "split" if "split" in legal else move
        return move, "\r" if move == "deal" else DEFAULT_KEYS[move][0]

    for _ in range(kills):
        with Terminal(*options, env={"BJ_TUI_HOME": str(home)}) as terminal:
            if chance.random() < 0.1:
                time.sleep(chance.uniform(0.1, 0.6))
                terminal.child.kill(signal.SIGKILL)
                terminal.ended()
                outcomes["while starting"] += 1
                continue
            terminal.see("Q Quit").watch(PAST_THE_GUARD)
            assert facts(home) == facts(twin_home)
            if chance.random() < 0.3:
                move, key = next_move()
                before = terminal.text
                terminal.send(key)
                while terminal.text == before:
                    assert terminal.read(20), terminal.text
                terminal.watch(PAST_THE_GUARD)
                perform(twin, move)
            (move, key), seen = next_move(), terminal.text
            terminal.send(key)
            time.sleep(chance.uniform(0, 0.03))
            terminal.child.kill(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGHUP]))
            terminal.ended()
        if (home / "saves.db-journal").exists():
            outcomes["inside a commit"] += 1
        elif terminal.text != seen:
            outcomes["after the paint"] += 1
        else:
            kept = facts(home) != facts(twin_home)
            outcomes["between commit and paint" if kept else "before the commit"] += 1
        if terminal.text != seen or facts(home) != facts(twin_home):
            perform(twin, move)  # it was shown, or at least kept: so it must be kept whole
        assert facts(home) == facts(twin_home)
    return outcomes, twin.view.round
