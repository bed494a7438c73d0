"""A tournament among friends, whoever comes, goes, drops, talks and dawdles."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Barrier

import pytest

from bj_tui.game.events import Kind
from bj_tui.game.position import Action
from bj_tui.refusal import Reason, Refusal
from bj_tui.services import transfer
from bj_tui.storage.live_session import LiveSession
from tests.support.context import new_context
from tests.support.friends import come_or_go, drop, join, stored
from tests.support.tables import perform, refusal_of
from tests.support.tournaments import check_against_the_rules, random_turn

ANA_WINS = "T T 9 T 7 9"  # 20 and 17, against 18


def started(*names, rounds=2, **options):
    tables = [join(names[0], **options), *map(join, names[1:])]
    for table in tables:
        table.propose_tournament(rounds)
    for table in tables:
        table.poll()
    return tables


def names_in(table):
    table.poll()
    return [each.name for each in table.view.tournament.standings]


def history():
    saves = new_context().saves
    return list(saves.history(saves.find("friday")))


def test_it_starts_when_all_accept_and_leaves_the_bankrolls_and_bets_as_they_were():
    ana, ben = join("Ana", f"{ANA_WINS} {ANA_WINS}", table_name="side-bets"), join("Ben")
    perform(ana, "40 deal"), perform(ben, "10 deal"), ana.poll()
    perform(ana, "stand"), ben.poll(), perform(ben, "stand")
    ana.side_bet("21+3", 5_00)
    before, cards_left = stored().players, ben.view.position.cards_left
    ana.propose_tournament(1)
    assert (ana.view.is_waiting, ana.view.tournament) == (True, None)
    ben.propose_tournament(9)  # he accepts hers
    assert (ben.view.position.bankroll, ben.view.position.cards_left) == (1000_00, cards_left)
    assert (ben.view.shuffled, ben.view.tournament.scoreboard.rounds) == (False, 1)
    perform(ben, "200")
    assert refusal_of(ben.deal).reason is Reason.NOT_YOUR_TURN
    perform(ana, "100 deal")
    assert refusal_of(ana.bet, [5_00]).reason is Reason.BET_IS_FINAL
    assert refusal_of(ana.propose_tournament).reason is Reason.TOURNAMENT_IN_PLAY
    ben.deal(), ana.poll(), perform(ana, "stand"), ben.poll()
    *_, settled, after = ben.act(Action.STAND)
    assert (settled.position.bankroll, after.position.bankroll) == (800_00, 990_00)
    assert [(each.place, each.chips) for each in after.tournament.standings] == [
        (1, 1100_00),
        (2, 800_00),
    ]
    assert after.shared.winners == (("Ana", 1),)
    for was, now in zip(before, stored().players, strict=True):
        assert now.model_dump(exclude={"membership"}) == was.model_dump(exclude={"membership"})
    ana.deal(), ben.deal()
    assert (ben.view.tournament, ben.view.shared.winners) == (None, (("Ana", 1),))


def test_after_15_seconds_it_starts_with_those_who_accepted_and_the_rest_watch(clock):
    ana, ben, cy = join("Ana", clock=0), join("Ben"), join("Cy")
    cy.propose_tournament(), ben.deal()
    clock.run(14)
    ana.propose_tournament()
    assert ana.view.tournament is None
    clock.run(1)
    assert names_in(ben) == ["Ana", "Cy"]
    for watcher in (ben, join("Di")):
        assert (watcher.view.is_waiting, watcher.view.tournament.own) == (True, None)
        assert refusal_of(watcher.bet, [5_00]).reason is Reason.NOT_IN_TOURNAMENT
        assert refusal_of(watcher.deal).reason is Reason.NOT_YOUR_TURN
        watcher.say("Good luck")


def test_computers_join_someone_whom_nobody_takes_up(clock):
    bull, _ben = join("bull"), join("Ben")
    bull.propose_tournament()
    clock.run(15)
    assert sorted(names_in(bull)) == ["Fox", "Magpie", "Tortoise", "bull"]


def test_a_proposal_lapses_if_its_proposer_leaves(clock):
    ana, ben = join("Ana"), join("Ben")
    ana.propose_tournament(), ana.give_up_seat()
    clock.run(15)
    ben.poll()
    assert (ben.view.tournament, ben.view.shared.proposal) == (None, None)


def test_the_house_bets_the_minimum_when_the_clock_runs_out(clock):
    ana, ben = started("Ana", "Ben", clock=20)
    clock.run(19)
    perform(ana, "300")  # which does not restart the clock
    clock.run(1)
    ben.poll()
    assert [each.bet for each in ben.view.tournament.standings] == [5_00, 0]
    assert ben.view.shared.seconds_left(clock.time()) == 20


def test_someone_with_no_money_plays_for_chips_and_is_waited_for():
    ana, ben = join("Ana", f"{ANA_WINS} {ANA_WINS}", buy_in=50_00), join("Ben")
    perform(ana, "deal"), perform(ben, "50 deal"), ana.poll()
    perform(ana, "stand"), ben.poll(), perform(ben, "stand")
    ana.propose_tournament(2)
    assert (ben.poll()[-1].is_idle, ben.view.tournament) == (True, None)
    ben.propose_tournament()
    ana.deal(), ben.deal(), ana.poll(), perform(ana, "stand"), ben.poll(), perform(ben, "stand")
    assert (ben.view.tournament.is_own_turn_to_bet, ben.view.me.is_idle) == (True, False)


def test_a_dropped_entrant_keeps_their_seat_and_chips_at_a_full_table():
    ana, *_others = started("Ana", "Ben", "Cy", "Di", "Ed")
    perform(ana, "70 deal")
    drop(ana)
    assert refusal_of(join, "Flo").reason is Reason.TABLE_FULL
    own = join("Ana").view.tournament.own
    assert (own.entrant, own.bet, own.chips) == (0, 70_00, 1000_00)


@pytest.mark.parametrize(("seed", "entrants"), [(0, 1), (1, 2), (2, 3), (3, 5)])
def test_the_rules_hold_through_drops_timeouts_and_talk(clock, tmp_path, seed, entrants):
    chance, names = Random(seed), ["Ana", "Ben", "Cy", "Di", "Ed"]
    options = {"seed": seed, "buy_in": 100_00, "computers": seed % 2}
    tables = dict(zip(names, started(*names[:entrants], rounds=8, **options), strict=False))
    made, shown = Counter(), Counter()
    while stored().running_tournament:
        name, dice = chance.choice(names), chance.random()
        table, views = tables.get(name), []
        with suppress(Refusal):
            if table is None or dice < 0.06:
                come_or_go(tables, name, dice / 0.06)
            elif dice < 0.11:
                clock.run(chance.choice([10, 31]))
            elif dice < 0.2:
                table.say(f"{name} was here")
            else:
                views, view = table.poll(), table.view
                if view.running_tournament and not view.is_waiting:
                    views += random_turn(table, chance, bold=0.05)
                    made[name] += view.position.is_own_turn
        assert table is None or not table.context.take_repairs()
        settled = (view for view in views if view.event and view.event.kind is Kind.SETTLE)
        shown.update((table._store._login.token, view.round) for view in settled)
    state, rounds, tournament = stored(), history(), join("Ana").view.tournament
    check_against_the_rules(tournament, rounds)
    assert max(shown.values()) == 1
    moves = ((round, move) for round in rounds for move in round.moves if move.standard)
    assert +made == Counter(state.name_of(round.people[move.owner]) for round, move in moves)
    assert {(each.bankroll_cents, each.net_cents) for each in state.players} == {(100_00, 0)}
    cups = [each.name for each in tournament.standings if each.place == 1 and each.name in names]
    assert join("Ana").view.shared.winners == tuple((name, 1) for name in cups)
    transfer.export_session(new_context(), "friday", tmp_path / "t", lambda all, _: all)
    transfer.import_file(new_context(), tmp_path / "t", "copy", lambda all, _: all)


@pytest.mark.parametrize("race", ["propose", "deadline"])
def test_processes_that_race_start_one_tournament_and_make_one_bet(clock, monkeypatch, race):
    names = ("Ana", "Ben", "Cy", "Di")
    tables = [*map(join, names)] if race == "propose" else started(*names)
    clock.run(30)
    start, save, waiting = Barrier(len(tables)), LiveSession.save, {t._store._live for t in tables}

    def save_together(live, state):
        if live in waiting:
            waiting.remove(live)
            start.wait()
        save(live, state)

    monkeypatch.setattr(LiveSession, "save", save_together)
    request = "propose_tournament" if race == "propose" else "sync"
    with ThreadPoolExecutor(len(tables)) as pool:
        list(pool.map(lambda table: getattr(table, request)(), tables))
    assert stored().tournament.bets == (5_00 if race == "deadline" else 0, 0, 0, 0)
