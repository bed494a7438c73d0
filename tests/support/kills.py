"""Kills the real program at random instants, and compares it with a game that was never broken."""

import re
import signal
import time
from collections import Counter
from random import Random

from bj_tui.game import chips
from bj_tui.game.position import Phase
from bj_tui.game.tournament import Level
from bj_tui.keymap import DEFAULT_KEYS
from bj_tui.services.sessions import SessionOptions, Sessions
from bj_tui.services.tournaments import Tournaments
from tests.support.context import new_context
from tests.support.tables import perform
from tests.support.terminal import Terminal

BANKROLL = 100_000  # dollars, so that it never runs out
_DRAW_A_CARD = ("deal", "hit", "double", "split")
_BETS = {"more": chips.more, "max_bet": chips.most}
_RESULT = "result"  # not a move: Enter opens the result, and must change nothing
_MIDDLE_CIRCLE = 1
_LONGEST_AIM = 0.5  # seconds, for a commit that is too quick to be caught


def facts(home):
    """Return all that is stored, less the times."""
    saves, timeless, sessions = new_context(home).saves, {"result": {"ended_at"}}, {}
    for entry in saves.sessions():
        history = [round.model_dump(exclude=timeless) for round in saves.history(entry)]
        sessions[entry.name] = entry.state.model_dump(exclude={"round": timeless}), history
    assert not saves.repairs
    return sessions


def cards_in(terminal):
    """Return the cards on the screen, and where they are. Messages may come and go around them."""
    return [(card.start(), card[0]) for card in re.finditer(r"\w*[♠♥♦♣]", terminal.text)]


def bet_in(terminal):
    """Return the amount on a tournament's main button."""
    return re.findall(r"⏎ Bet (\S*)", terminal.text)


class OrdinaryGame:
    """The unbroken game. It chooses each move, and gives the options that open its twin."""

    def __init__(self, home, chance):
        self._context, self._chance = new_context(home), chance
        self._start()

    @property
    def stage(self):
        return "in ordinary play"

    def next_move(self):
        position = self.table.view.position
        if position.phase is Phase.BETTING:
            return "deal"
        return "split" if "split" in position.actions else self._chance.choice(position.actions)

    def play(self, move):
        perform(self.table, move)

    def _start(self):
        seed = self._chance.randrange(10**6)
        options = SessionOptions(seed=seed, buy_in=BANKROLL * 100)
        self.table = Sessions(self._context).open("main", options)
        self.options = f"--session main --seed {seed} --bankroll {BANKROLL}".split()


class TournamentGame(OrdinaryGame):
    """One short tournament after another, at every level."""

    @property
    def stage(self):
        if not (tournament := self.table.view.running_tournament):
            return "at a tournament's result"
        round = "last round" if tournament.scoreboard.is_last_round else "earlier rounds"
        return (
            f"at a {'bet' if tournament.is_own_turn_to_bet else 'move'} in a tournament's {round}"
        )

    def next_move(self):
        view = self.table.view
        if not (tournament := view.running_tournament):
            return _RESULT
        most = tournament.scoreboard.highest_bet(tournament.own_entrant)
        may_raise = tournament.is_own_turn_to_bet and view.circles[_MIDDLE_CIRCLE] < most
        if may_raise and self._chance.random() < 0.4:
            return self._chance.choice(list(_BETS))
        return super().next_move()

    def play(self, move):
        if move in _BETS:
            self.table.change_bet(_BETS[move], _MIDDLE_CIRCLE)
        elif move == _RESULT:
            self._start()
        else:
            super().play(move)

    def _start(self):
        seed, level = self._chance.randrange(10**6), self._chance.choice(list(Level))
        rounds, name = self._chance.randint(1, 4), f"cup-{seed}"
        self.table = Tournaments(self._context).open(level, rounds, SessionOptions(seed=seed), name)
        self.options = (
            f"tournament --session {name} --seed {seed} --level {level} --rounds {rounds}".split()
        )


def kill_again_and_again(folder, kills, seed, kind=OrdinaryGame):
    """Return how many kills fell at each stage of the game, and at each instant of a move."""
    chance, stages, instants = Random(seed), Counter(), Counter()
    home, twin_home = folder / "killed", folder / "unbroken"
    twin = kind(twin_home, chance)
    for _ in range(kills):
        with Terminal(*twin.options, "--no-animation", env={"BJ_TUI_HOME": str(home)}) as terminal:
            if chance.random() < 0.1:
                time.sleep(chance.uniform(0.1, 0.6))
                stages[twin.stage] += 1
                instants["while starting"] += 1
                continue
            terminal.await_table().repaint()
            assert facts(home) == facts(twin_home)
            move = twin.next_move()
            if move in _DRAW_A_CARD and chance.random() < 0.4:  # so that the kill is not its first
                _play(terminal, move)
                twin.play(move)
                move = twin.next_move()
            stages[twin.stage] += 1
            sign_of = bet_in if move in _BETS else cards_in
            before = set(sign_of(terminal))
            _press_and_kill(terminal, move, home, chance)
        # A tournament's felt is also cleared by a timer, so only what is new shows a move.
        was_shown = bool(set(sign_of(terminal)) - before)
        is_inside = _is_committing(home)
        was_kept = facts(home) != facts(twin_home)
        if move == _RESULT:
            assert not was_kept
            instants["with nothing to commit"] += 1
            twin.play(move)
            continue
        if is_inside:
            instants["inside a commit"] += 1
        elif was_shown:
            instants["after the paint"] += 1
        else:
            instants["between commit and paint" if was_kept else "before the commit"] += 1
        if was_shown or was_kept:
            twin.play(move)  # it was shown, or at least kept: so it must be kept whole
        assert facts(home) == facts(twin_home)
    return stages, instants


def _key(move):
    return "\r" if move in ("deal", _RESULT) else DEFAULT_KEYS[move][0]


def _play(terminal, move):
    before = set(cards_in(terminal))
    terminal.send(_key(move)).until(lambda: set(cards_in(terminal)) - before, "a card").repaint()


def _press_and_kill(terminal, move, home, chance):
    """Kill soon after the key, its commit or its paint. A slow machine then meets all three."""
    terminal.send(_key(move))
    aim, end = chance.choice(["key", "commit", "commit", "paint"]), time.monotonic() + _LONGEST_AIM
    while aim != "key" and time.monotonic() < end:
        if terminal.read(0.0005) or (aim == "commit" and _is_committing(home)):
            break
    time.sleep(0.03 * chance.random() ** (3 if aim == "commit" else 1))
    terminal.child.kill(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGHUP]))
    terminal.ended()


def _is_committing(home):
    return (home / "saves.db-journal").exists()
