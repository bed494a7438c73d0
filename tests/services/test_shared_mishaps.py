"""Whatever a player was shown either stays in the history or is reported to them as lost.

Players come, go, talk and look at the table at random, so some are far behind the others. On an
odd seed they hold tournaments. Meanwhile the saves are damaged, backups are put back, the disk
fills, and the clock jumps.
BJ_TUI_MISHAP_SEEDS=500 runs more seeds.
"""

import json
import os
import sqlite3
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple
from zlib import crc32

import pytest

from bj_tui.game.rules import Rules
from bj_tui.refusal import Refusal
from bj_tui.services import transfer
from bj_tui.services.sessions import SessionOptions, Sessions
from bj_tui.storage.round_records import Round
from tests.support.context import new_context
from tests.support.friends import drop
from tests.support.mishaps import Disk, sql
from tests.support.tables import random_step
from tests.support.tournaments import random_turn

NAMES = ("Ana", "Ben", "Cy")  # Ana is the host, and the others are guests
CLOCK_SECONDS = 30
LOST = "null"  # the facts of a round that could not be recovered
DAMAGE = [
    lambda path: path.write_bytes(b""),
    lambda path: path.unlink(),
    lambda path: path.write_bytes(path.read_bytes()[:9000]),
    lambda path: sql(path, "UPDATE sessions SET state = '{'"),
    lambda path: sql(path, "UPDATE rounds SET facts = '?' WHERE number % 3"),
]


class FinalBet(NamedTuple):
    """A bet in a tournament, which everyone sees before the deal."""

    entrant: int
    cents: int


class History(dict):
    """Each round's JSON by its number, and the session's own."""

    session: dict

    def final_bets(self, number):
        if round := json.loads(self.get(number, LOST)):
            seats = round["seats"] if round.get("is_tournament") else ()
            return {(seat.get("owner"), seat["bet_cents"]) for seat in seats}
        tournament = self.session["tournament"]
        if tournament and number == self.session["rounds"] + 1:
            return set(enumerate(each["bet_cents"] for each in tournament["entrants"]))
        return set()


def picture(position):
    """Return what everyone at the table can see of a round at one moment."""
    return (
        tuple((hand.cards, hand.bet) for hand in position.hands),
        position.dealer,
        position.active,
    )


@cache
def pictures(facts):
    events = Round.model_validate_json(facts).replay(Rules())
    return {picture(event.position) for event in events.events} | {picture(events.game.position)}


def is_in(history, number, seen):
    if isinstance(seen, FinalBet):
        return seen in history.final_bets(number)
    facts = history.get(number, LOST)
    return facts != LOST and seen in pictures(facts)


class Friend:
    def __init__(self, name):
        self.name, self.table, self.context = name, None, None
        self.shown = set()  # a round's number, and a picture of it or a final bet on it
        self.setbacks = []  # reported since what was shown was last checked
        self.has_looked = True  # since the last mishap
        self.knows_of_put_back = True


class Evening:
    def __init__(self, seed, home, clock, disk):
        self.chance, self.clock, self.disk = Random(seed), clock, disk
        self.saves, self.spare = home / "saves.db", home / "last-good.db"
        self.players, self.backups = [*map(Friend, NAMES)], []
        self.holds_tournaments = seed % 2
        options = SessionOptions(seed=seed, clock=CLOCK_SECONDS, buy_in=100_000_00)
        Sessions(new_context()).join("friday", "Ana", options).close()

    @property
    def present(self):
        return [player for player in self.players if player.table]

    def step(self):
        player, dice = self.chance.choice(self.players), self.chance.random()
        self.clock.run(self.chance.choice([0.1] * 8 + [1, 2, 16]))
        if self.disk.is_full and dice < 0.3:
            self.disk.is_full = False
        elif player.table is None:
            self.join(player)
        elif dice < 0.025:
            self.die(player)
        elif dice < 0.065:
            self.damage()
        elif dice < 0.075:
            with suppress(OSError):
                self.backups.append(self.saves.read_bytes())
        elif dice < 0.095 and self.backups:
            self.put_back()
        elif dice < 0.11:
            self.disk.is_full = True
        elif dice < 0.13:
            self.clock.jump(self.chance.choice([-3600, -20, 20, 3600]))
        elif dice < 0.135:
            self.spare.write_bytes(b"")
        elif dice < 0.15:
            with suppress(Refusal):
                new_context().saves.back_up()  # as a game in another session would
        elif self.look(player):
            self.play(player)

    def join(self, player):
        player.context = new_context(is_guest=player.name != "Ana")
        with suppress(Refusal):
            saved = player.context.saves.find("friday")
            if not saved or player.name not in saved.state.names:
                player.shown.clear()  # a limit: no trace is left of someone to tell
            player.table = Sessions(player.context).join("friday", player.name, may_open=False)
        self.hear(player)
        if player.table:
            self.look(player)

    def die(self, player):
        drop(player.table)
        player.table = player.context = None
        if not player.knows_of_put_back:
            player.shown.clear()  # a limit: the spare copy may not have had it either

    def damage(self):
        # Nobody is still to learn of an earlier mishap.
        is_calm = not self.disk.is_full and all(each.has_looked for each in self.present)
        with suppress(OSError, sqlite3.Error):  # it may be damaged already
            self.chance.choice(DAMAGE)(self.saves)
        for player in self.players:
            player.has_looked = False
        if self.chance.random() < 0.3:
            self.read_everything()
        if is_calm and self.chance.random() < 0.5:
            # If everyone looks before anyone plays, whoever is first, nothing at all is lost.
            self.everyone_syncs()
            self.read_everything()  # damage to old rounds shows only when they are read
            self.everyone_syncs()
            history = self.history()
            for player in self.present:
                assert all(is_in(history, *each) for each in player.shown)

    def everyone_syncs(self):
        for player in self.chance.sample(self.present, len(self.present)):
            player.table.sync()

    def put_back(self):
        self.saves.write_bytes(self.chance.choice(self.backups))
        for player in self.players:
            player.has_looked = player.knows_of_put_back = False
            if player.table is None:
                player.shown.clear()  # the same limit

    def look(self, player):
        """Poll as a front does, check what the player knows, and return whether they may play."""
        try:
            views = player.table.poll()
        except Refusal as refusal:
            self.hear(player)
            if refusal.ends_the_game:
                raise  # nobody is removed, and nobody logs in twice
            return False
        self.hear(player)
        if player.table.trouble:
            return False
        player.knows_of_put_back = True
        player.has_looked = self.check(player)
        self.show(player, views)
        left = player.table.view.shared.seconds_left(self.clock.time())
        assert (left or 0) <= CLOCK_SECONDS + 1
        if self.chance.random() < 0.3:
            player.table.back_up()
        return True

    def play(self, player):
        table, dice = player.table, self.chance.random()
        view = table.view
        with suppress(Refusal):
            if dice < 0.1:
                table.say(f"It is {dice}")
                assert table.view.shared.messages[-1].text == f"It is {dice}"
            elif tournament := view.running_tournament:
                if tournament.is_own_turn_to_bet or view.position.is_own_turn:
                    self.show(player, random_turn(table, self.chance))
            elif self.holds_tournaments and (dice < 0.3 or view.shared.proposal):
                self.show(player, table.propose_tournament(self.chance.randint(1, 3)))
            elif not view.is_waiting:
                self.show(player, random_step(table, self.chance))

    def show(self, player, views):
        for view in views[-1:]:
            if view.position.hands:
                player.shown.add((view.round, picture(view.position)))
            if (tournament := view.running_tournament) and tournament.to_bet is not None:
                bets = (FinalBet(each.entrant, each.bet) for each in tournament.standings)
                player.shown |= {(view.round + 1, bet) for bet in bets if bet.cents}

    def hear(self, player):
        for report in player.context.take_repairs():
            sessions = getattr(report, "recovered", [report])
            assert sessions == [report] or player.name == "Ana"
            player.setbacks += [each.setback for each in sessions if each.setback]

    def check(self, player):
        if (history := self.history()) is None:
            return False
        for number, seen in [each for each in player.shown if not is_in(history, *each)]:
            is_gap = history.get(number) == LOST
            assert any(
                each.rounds < number or (is_gap and each.missing_rounds) for each in player.setbacks
            )
            player.shown.remove((number, seen))
        player.setbacks.clear()
        return True

    def history(self):
        """Return each round's JSON straight from the file, or None if damage is still unnoticed."""
        with suppress(sqlite3.Error, ValueError):
            rows = sql(self.saves, "SELECT number, facts, checksum FROM rounds")
            [[state]] = sql(self.saves, "SELECT state FROM sessions")
            session = json.loads(state)
            if all(crc32(facts.encode()) == checksum for _number, facts, checksum in rows):
                last = session["round"]
                history = History({last["number"]: json.dumps(last)} if last else {})
                history.update((number, facts) for number, facts, _checksum in rows)
                history.session = session
                return history
        return None

    def read_everything(self):
        with suppress(Refusal):
            saves = new_context().saves
            return [list(saves.history(saved)) for saved in saves.sessions()]


@pytest.mark.parametrize("seed", range(int(os.environ.get("BJ_TUI_MISHAP_SEEDS", "4"))))
def test_what_was_shown_stays_or_is_reported_as_lost(home, clock, monkeypatch, tmp_path, seed):
    evening = Evening(seed, home, clock, Disk(monkeypatch))
    for _step in range(200):
        evening.step()
    evening.disk.is_full = False
    for player in evening.present:
        evening.look(player)
    if not evening.read_everything():
        assert not evening.present  # both files were ruined, and every process has died
        return
    for player in evening.players:
        evening.look(player) if player.table else evening.join(player)
    assert evening.history() is not None
    # An import checks each player's money from round to round, so no two histories were spliced.
    transfer.export_session(new_context(), "friday", tmp_path / "all", lambda rounds, _: rounds)
    transfer.import_file(new_context(), tmp_path / "all", "copy", lambda rounds, _: rounds)
