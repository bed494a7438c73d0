"""Random keys, clicks and resizes. `python -m tests.support.monkey SEED STEPS` is a long run."""

import os
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from dataclasses import replace
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from textual import events

from bj_tui.game.tournament import Level
from bj_tui.services.history import played_rounds
from bj_tui.simulation import runner
from bj_tui.ui.destinations import DESTINATIONS
from bj_tui.wording.language import _
from tests.support.context import new_context
from tests.support.daily import play_daily
from tests.support.friends import join, meddle
from tests.support.loop import run
from tests.support.pilot import Player, among_friends, at_table, in_tournament

KEYS = [
    *"hhssddppriinn12345+-bckktvmmlgafe?[ñ.0xuz*yojjww!",
    *["enter"] * 9,
    *["down"] * 7,
    *["escape"] * 4,
    *("up", "left", "right", "right", "space", "backspace", "end", "pagedown", "tab", "ctrl+p"),
]
SIZES = [(80, 24)] * 4 + [
    (120, 36),
    (110, 24),
    (81, 50),
    (200, 60),
    (44, 22),
    (40, 18),
    (60, 30),
    (39, 10),
    (2, 1),
]
# A seed's hundreds choose how the game starts. The daily starts at its last round.
STARTS = ["alone", "friends", "tournament", "friends tournament", "daily", "guest friends"]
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
    """Return how many steps fell on each kind of screen. An even seed deals with animation."""
    chance, visited, start = Random(seed), Counter(), STARTS[seed // 100 % len(STARTS)]
    settings = {"dealing_speed": "none" if seed % 2 else "fast", **(COUNTER if seed % 3 else {})}
    options = {"seed": seed, "rules": RULES[seed % len(RULES)], "buy_in": 20_000}
    names = ["Ana", "Ben", "Cy", "Di"] if "friends" in start else []
    friends = {name: join(name, clock=5, computers=seed % 5, **options) for name in names}
    if friends:
        for friend in list(friends.values())[: 1 + seed % 4] if "tournament" in start else ():
            friend.propose_tournament(3)
        table = among_friends("Ed", settings=settings, is_guest="guest" in start)
    elif "tournament" in start:
        table = in_tournament(chance.choice(list(Level)), 3, settings=settings, **options)
    elif "daily" in start:
        name = play_daily(19, wrong=range(seed % 20)).view.session
        table = at_table(name=name, settings=settings)
    else:
        table = at_table(settings=settings, computers=seed % 5, **options)
    # A simulation would hold time still until it had finished.
    with (
        patch.object(runner, "simulate", _one_batch),
        patch.object(Player, "draws_every_frame", True),
        TemporaryDirectory() as folder,
        chdir(folder),  # for any trip card that it saves
    ):
        await _play(table, friends, chance, steps, visited)
    _check_ledgers()
    return visited


def _one_batch(plan, _rounds, seed, _jobs, simulate=runner.simulate):
    return simulate(plan, 2000, seed, 1)


async def _play(table, friends, chance, steps, visited):
    async with table as player:
        app = player.app
        app.action_quit = app.table_screen.action_give_up_seat = lambda: None
        for _step in range(steps):
            visited[type(app.screen).__name__] += 1
            if friends and chance.random() < 0.4:
                meddle(friends, chance)
            roll = chance.random()
            if roll < 0.02 or (app.size.width < 40 and roll < 0.4):
                player.squeeze()
                await player.resize(*chance.choice(SIZES))
            elif roll < 0.035:
                await _search(player, chance.choice(player.app.table_screen.destinations))
            elif roll < 0.05:
                await _play_on(player, chance)
            elif roll < 0.25:
                player.send_click(*map(chance.randrange, app.size))
            else:
                player.send(chance.choice([*KEYS, "/"] if friends else KEYS))
            if roll < 0.7:  # the rest come in bursts
                await player.wait(chance.choice([0, 0.02, 0.2, 0.2, 1.5]))
            assert app.is_running
        await player.settle()


async def _search(player, destination):
    """Choose a destination in the palette, which random keys would seldom do."""
    player.send("ctrl+p")
    await player.wait(1.5)
    player.app.post_message(events.Paste(_(DESTINATIONS[destination].title)))
    await player.wait(1.5)
    player.send("enter")


async def _play_on(player, chance):
    """Go back to the table and play a round or two, so that a contest comes to its end."""
    for key in ["escape"] * 3 + [*chance.choice(["sn", "ahsn", "pdsn"]), "enter"] * 2:
        player.send(key)
        await player.wait(1.5)


def _check_ledgers():
    context = new_context()
    for entry in context.saves.sessions():
        state, position = entry.state, entry.state.game().position
        if state.tournament:  # whose chips have property tests of their own
            continue
        played = played_rounds(context.saves, [entry])
        net = sum(each.share.net_cents for each in played if not each.round.is_tournament)
        if state.round_players[0] != 0:  # the first player is not in the round on the felt
            position = replace(position, bankrolls=(state.player.bankroll_cents,), hands=())
        assert position.bankroll + position.staked == state.bought_in_cents(state.player) + net
    assert not context.take_repairs()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BJ_TUI_HOME"]:
        print(dict(run(rampage(int(sys.argv[1]), int(sys.argv[2])))))
