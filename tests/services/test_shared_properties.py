"""What must hold at a shared table, whoever comes, goes, drops and dawdles."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Barrier

import pytest

from bj_tui.game.events import Kind
from bj_tui.refusal import Refusal
from bj_tui.services import transfer
from bj_tui.storage.live_session import LiveSession
from tests.support.context import new_context
from tests.support.friends import drop, join, stored
from tests.support.tables import perform, random_step

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")
TABLES = [
    {"table_name": "classic"},
    {"table_name": "side-bets", "computers": 2},
    {"table_name": "single-deck", "rules": [("es", "yes"), ("charlie", "5")], "buy_in": 60_00},
    {"table_name": "original-bets", "computers": 1},
]


def every_round():
    context = new_context()
    entry = context.saves.find("friday")
    return [*context.saves.history(entry), *([entry.state.round] if entry.state.mid_hand else [])]


def moves_by_name(state):
    """Each person's own moves in order, from the stored facts alone."""
    moves = {name: [] for name in state.names}
    for round in every_round():
        events = [each for each in round.replay(state.setup.rules).events if each.kind is Kind.MOVE]
        for event, move in zip(events, round.moves, strict=True):
            if (owner := event.position.hand.owner) is not None and not move.by_house:
                moves[state.names[round.people[owner].player]].append(move.action)
    return moves


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_each_ledger_holds_and_no_action_is_lost_or_doubled(clock, tmp_path, seed):
    chance = Random(seed)
    tables = {"Ana": join("Ana", seed=seed, **TABLES[seed])}
    accepted, shown = {name: [] for name in NAMES}, Counter()
    for _step in range(450):
        name, dice = chance.choice(NAMES), chance.random()
        table, views = tables.get(name), []
        with suppress(Refusal):
            if table is None and dice > 0.3:
                continue
            if table is None or dice < 0.02:
                tables[name] = join(name)
            elif dice < 0.05:
                drop(tables.pop(name))
            elif dice < 0.06:
                table.give_up_seat()
                tables.pop(name).close()
            elif dice < 0.12:
                clock.run(chance.choice([10, 31]))
            elif dice < 0.16:
                views = table.watch()
            elif (
                dice < 0.6
                and (views := table.poll()) is not None
                and table.view.position.is_own_turn
            ):
                action = chance.choice(table.view.position.actions)
                views += table.act(action)
                accepted[name].append(action)
            elif table.view.position.active is None:  # perhaps out of date
                views += random_step(table, chance)
        assert table is None or not table.context.take_repairs()  # ordinary play raises no alarm
        for view in views:
            assert len(view.position.dealer) <= 1 or not view.position.hole_down
            if view.event and view.event.kind is Kind.SETTLE:
                shown[table._store._login.token, view.round] += 1
    state, rounds = stored(), every_round()
    assert moves_by_name(state) == {name: accepted[name] for name in state.names}
    assert max(shown.values()) == 1
    for player_id, player in enumerate(state.players):
        mine = [(each, at) for each in rounds if (at := each.owner_of(player_id)) is not None]
        assert player.net_cents == sum(each.share(o).net_cents for each, o in mine if each.result)
    assert state.rounds >= 4
    assert any(move.by_house for round in rounds for move in round.moves)
    # An import checks each player's money from round to round, and that every round replays.
    transfer.export_session(
        new_context(), "friday", tmp_path / "all.json", lambda rounds, _: rounds
    )
    transfer.import_file(new_context(), tmp_path / "all.json", "copy", lambda rounds, _: rounds)


@pytest.mark.parametrize("race", ["deadline", "deal"])
def test_of_those_who_race_from_one_revision_all_count_once(clock, monkeypatch, race):
    tables = [join("Ana", "T T T T 6 7 7 7 7 T"), *map(join, NAMES[1:4])]
    if race == "deadline":
        for table in tables:
            perform(table, "deal")
        clock.run(30)
    start, save, waiting = Barrier(len(tables)), LiveSession.save, {t._store._live for t in tables}

    def save_together(claim, state):
        if claim in waiting:
            waiting.remove(claim)
            start.wait(10)
        save(claim, state)

    monkeypatch.setattr(LiveSession, "save", save_together)
    with ThreadPoolExecutor(len(tables)) as pool:
        list(pool.map(lambda table: table.sync() if race == "deadline" else table.deal(), tables))
    round = stored().round
    assert (round.number, len(round.seats), len(round.moves)) == (1, 4, race == "deadline")
    assert new_context().saves.find("friday").revision == 8 + (race == "deadline")
