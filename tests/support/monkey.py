"""Random keys, clicks and resizes. `python -m tests.support.monkey SEED STEPS` is a long run."""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from random import Random

from bj_tui.services.casino import Casino
from bj_tui.services.history import played_rounds
from tests.support.friends import join, meddle
from tests.support.pilot import among_friends, at_table

KEYS = [
    *"hhssddppriinn12345+-bckktvmmlgafe?[ñ.0xuz*yojjww",
    *["enter"] * 9,
    *["down"] * 7,
    *["escape"] * 4,
    *("up", "left", "right", "right", "space", "backspace", "end", "pagedown", "tab", "ctrl+p"),
]
SIZES = [(80, 24)] * 4 + [(120, 36), (110, 24), (81, 50), (200, 60), (40, 10), (2, 1)]
AMONG_FRIENDS = 100  # the seeds from here up play at a shared table
COUNTER = {"standard": "hi-lo", "count_checks": True, "bet_ramp": "0 1:2"}
SIDE_BETS = ("side_bets", "21+3,perfect-pairs,lucky-ladies")
RULES = [
    [],
    [SIDE_BETS],
    [SIDE_BETS, ("surrender", "early")],
    [("charlie", 5), ("blackjack_pays", "7:5")],
    [SIDE_BETS, ("hole_card", False), ("original_bets_only", True), ("surrender", "early-vs-ten")],
    [("decks", 1), ("surrender", "early-vs-ten")],
    [SIDE_BETS, ("decks", 2), ("charlie", 6)],
]


async def rampage(seed, steps):
    """Returns how many steps fell on each kind of screen. An even seed deals with animation."""
    chance, visited = Random(seed), Counter()
    settings = {"dealing_speed": "none" if seed % 2 else "fast", **(COUNTER if seed % 3 else {})}
    options = {"computers": seed % 5, "rules": RULES[seed % len(RULES)], "buy_in": 20_000}
    names = ["Ana", "Ben", "Cy", "Di"] if seed >= AMONG_FRIENDS else []
    friends = {name: join(name, seed=seed, clock=2, **options) for name in names}
    table = (
        among_friends("Ed", settings=settings)
        if friends
        else at_table(settings=settings, seed=seed, **options)
    )
    async with table as player:
        app, player.patience = player.app, 20
        app.action_quit = app.table_screen.action_give_up_seat = lambda: None
        for _ in range(steps):
            visited[type(app.screen).__name__] += 1
            if friends and chance.random() < 0.4:
                meddle(friends, chance)
            roll = chance.random()
            if roll < 0.02 or (app.size.width < 80 and roll < 0.4):
                player.squeeze()
                await player.pilot.resize_terminal(*chance.choice(SIZES))
            elif roll < 0.25:
                player.send_click(*map(chance.randrange, app.size))
            else:
                player.send(chance.choice(KEYS))
            if roll < 0.7:  # the rest come in bursts
                await player.settle()
            assert app.is_running
        await player.settle()
    casino = Casino()
    for entry in casino.saves.entries():
        state, position = entry.state, entry.state.game().position
        net = sum(each.share.net_cents for each in played_rounds(casino, [entry]))
        if state.places[0] != 0:  # the first player is not in the round on the felt
            position = replace(position, bankrolls=(state.player.bankroll_cents,), hands=())
        assert position.bankroll + position.staked == state.bought_in_cents(state.player) + net
    assert not casino.take_repairs()
    return visited


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BJ_TUI_HOME"]:
        print(dict(asyncio.run(rampage(int(sys.argv[1]), int(sys.argv[2])))))
