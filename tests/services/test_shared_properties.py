"""What must hold at a shared table, whoever comes, goes, drops and dawdles."""

import json
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random
from threading import Barrier

import pytest

from bj_tui.game.events import Kind
from bj_tui.refusal import Refusal
from bj_tui.services import transfer
from bj_tui.services.sessions import Sessions
from bj_tui.storage.live_session import LiveSession
from tests.support.clock import PROGRAM_ON_FAKE_CLOCK
from tests.support.context import new_context
from tests.support.friends import come_or_go, drop, join, stored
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
            if table is None or dice < 0.06:
                come_or_go(tables, name, dice / 0.06)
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


def game_of(state):
    """The stored table, without its talk and without anyone's misses."""
    for player_id in state.player_ids:
        state = state.with_member(player_id, misses=0)
    return state.model_copy(update={"messages": ()})


def check_nobody_holds_up(table):
    """Whoever the table waits for has a seat and is not idle. For a deal, they are there too."""
    view = table.view
    players, position = view.shared.players, view.position
    awake = [each for each in players if not each.is_idle]
    assert len(players) <= 5
    if position.active is not None:
        assert position.hand.owner in [each.owner for each in awake]
    elif any(each.is_ready and each.is_present for each in players):
        assert any(each.is_present and not each.is_ready for each in awake)


@pytest.mark.parametrize("seed", range(3))
def test_talk_touches_nothing_and_nobody_waits_for_the_idle(clock, seed):
    chance = Random(seed)
    tables = {"Ana": join("Ana", seed=seed, buy_in=30_00)}
    lively, said, seen = NAMES[:2], [], Counter()
    for step in range(500):
        name, dice = chance.choice([*NAMES, *lively * 3]), chance.random()
        try:
            if name not in tables:
                if dice < 0.5:
                    seen["seat taken over"] += len(stored().seated) == 5 > len(tables)
                    tables[name] = join(name)
                continue
            table = tables[name]
            table.poll()  # this refuses if the seat of someone who is there was given away
            check_nobody_holds_up(table)
            seen["idle"] += table.view.is_idle
            if dice < 0.04:
                drop(tables.pop(name))
            elif dice < 0.05:
                Sessions(new_context()).hosting("friday").remove(name)
                tables.pop(name).close()
            elif dice < 0.07:
                Sessions(new_context()).hosting("friday").set_clock(chance.choice([0, 5, 30]))
            elif dice < 0.25:
                clock.run(chance.choice([3, 16, 31]))
            elif dice < (0.5 if name in lively else 0.3):
                before = game_of(stored())
                table.say(str(step))
                said.append((name, str(step)))
                assert game_of(stored()) == before
            elif name in lively and not table.view.is_waiting:
                random_step(table, chance)
        except Refusal as refusal:
            assert not refusal.ends_the_game  # noqa: PT017 - most steps refuse nothing
    state = stored()
    assert [(each.name, each.text) for each in state.messages] == said[-50:]
    assert min(len(said) - 50, state.rounds - 4, seen["idle"], seen["seat taken over"]) > 0


def test_processes_that_talk_and_play_at_once_lose_and_refuse_nothing():
    names, rounds = NAMES[:3], range(5)
    script = "".join(f"say {number}\ndeal\nwait\nstand\nwait\n" for number in rounds)
    join("Ana", "T J Q K " * 10).close()
    with ExitStack() as stack:
        commands = ([*PROGRAM_ON_FAKE_CLOCK, "join", "friday", "--as", n, "--json"] for n in names)
        games = [
            stack.enter_context(subprocess.Popen(each, stdin=-1, stdout=-1, text=True))
            for each in commands
        ]
        assert all(game.stdout.readline() for game in games)  # all are seated
        with ThreadPoolExecutor(len(games)) as pool:
            outputs = list(pool.map(lambda game: game.communicate(script, 120)[0], games))
    assert {json.loads(line)["error"] for each in outputs for line in each.splitlines()} == {None}
    state = stored()
    assert moves_by_name(state) == {name: ["stand"] * len(rounds) for name in names}
    for name in names:
        assert [int(each.text) for each in state.messages if each.name == name] == [*rounds]


@pytest.mark.parametrize("race", ["deadline", "deal", "talk"])
def test_of_those_who_race_from_one_revision_all_count_once(clock, monkeypatch, race):
    tables = [join("Ana", "T T T T 6 7 7 7 7 T"), *map(join, NAMES[1:4])]
    if race != "deal":
        for table in tables:
            perform(table, "deal")
        clock.run(30 if race == "deadline" else 29)
    requests = {
        "deadline": lambda table: table.sync(),
        "deal": lambda table: table.deal(),
        "talk": lambda table: perform(table, "stand") if table is tables[0] else table.say("go"),
    }
    start, save, waiting = Barrier(len(tables)), LiveSession.save, {t._store._live for t in tables}

    def save_together(claim, state):
        if claim in waiting:
            waiting.remove(claim)
            start.wait(10)
        save(claim, state)

    monkeypatch.setattr(LiveSession, "save", save_together)
    with ThreadPoolExecutor(len(tables)) as pool:
        list(pool.map(requests[race], tables))
    round = stored().round
    assert (round.number, len(round.seats), len(round.moves)) == (1, 4, race != "deal")
    assert len(stored().messages) == 3 * (race == "talk")
    writes = {"deadline": 9, "deal": 8, "talk": 12}
    assert new_context().saves.find("friday").revision == writes[race]
