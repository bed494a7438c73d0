"""Kills the real program at random instants, and compares it with a game that was never broken."""

import re
import signal
import time
from collections import Counter
from random import Random

from bj_tui.game.position import Phase
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services.sessions import SessionOptions, Sessions
from tests.support.context import new_context
from tests.support.tables import perform
from tests.support.terminal import Terminal

BANKROLL = 100_000  # dollars, so that it never runs out
_DRAW_A_CARD = ("deal", "hit", "double", "split")


def facts(home):
    """Return all that is stored, less the times."""
    saves = new_context(home).saves
    entry = saves.find("main")
    assert not saves.repairs
    timeless = {"result": {"ended_at"}}
    history = [round.model_dump(exclude=timeless) for round in saves.history(entry)]
    return entry.state.model_dump(exclude={"round": timeless}), history


def cards_in(terminal):
    """Return the cards on the screen, and where they are. Messages may come and go around them."""
    return [(card.start(), card[0]) for card in re.finditer(r"\w*[♠♥♦♣]", terminal.text)]


def kill_again_and_again(folder, kills, seed):
    """Return how many kills fell at each stage of a move, and the number of rounds played."""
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
                outcomes["while starting"] += 1
                continue
            terminal.await_table().repaint()
            assert facts(home) == facts(twin_home)
            move, key = next_move()
            if move in _DRAW_A_CARD and chance.random() < 0.4:  # so that the kill is not its first
                _play(terminal, key)
                perform(twin, move)
                move, key = next_move()
            cards = cards_in(terminal)
            terminal.send(key)
            time.sleep(chance.uniform(0, 0.03))
            terminal.child.kill(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGHUP]))
            terminal.ended()
        was_shown = cards_in(terminal) != cards
        if (home / "saves.db-journal").exists():
            outcomes["inside a commit"] += 1
        elif was_shown:
            outcomes["after the paint"] += 1
        else:
            kept = facts(home) != facts(twin_home)
            outcomes["between commit and paint" if kept else "before the commit"] += 1
        if was_shown or facts(home) != facts(twin_home):
            perform(twin, move)  # it was shown, or at least kept: so it must be kept whole
        assert facts(home) == facts(twin_home)
    return outcomes, twin.view.round


def _play(terminal, key):
    before = cards_in(terminal)
    terminal.send(key).until(lambda: cards_in(terminal) != before, "a card").repaint()
