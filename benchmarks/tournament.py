"""How hard the levels are, and how good the last-round coach is: python -m benchmarks.tournament

Everything is seeded, and dealt by the engine. Each ± is one standard error.
"""

import subprocess
import sys
from random import Random
from statistics import fmean, median

from benchmarks.odds import seconds
from benchmarks.support import report, run_parts
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Action
from bj_tui.game.round import deal
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.game.seats import Seat
from bj_tui.game.tournament import DEFAULT_ROUNDS, OPPONENTS, Level, Opponent, Scoreboard
from bj_tui.tournament.bets import BetOdds
from bj_tui.tournament.moves import advise_move
from bj_tui.tournament.play_out import fresh_game, play_round, tactics_of
from tests.support.games import chart_for
from tests.support.last_round import (
    betting_turn,
    dealt,
    dealt_chance_of_bet,
    dealt_chance_of_move,
    mean_and_error,
    share_of_the_win,
)

TOURNAMENTS = 1_500  # at each level
DEALS = 20_000  # of each last round that is checked
TURNS = 200  # random ones, for the search and the speed
BUY_IN = 1000 * DOLLAR

# The table, the hands in betting order, the up card, the moves so far, and the move to check.
MOVES = [
    ("classic", "T 9, 8 8, T 2", "T", "stand", Action.SPLIT),
    ("classic", "T T, T 9, T T, 9 2", "6", "stand stand", Action.SPLIT),
    ("classic", "T 8, 9 3, A A, 8 8, 6 5", "A", "decline " * 5 + "stand", Action.HIT),
    ("classic", "T 7, 7 4, T 6, 9 9, A 6", "T", "stand", Action.DOUBLE),
    ("classic", "T 8, 9 7, A 7, T T, 5 6", "A", "", Action.INSURE),
    ("european", "T 9, 6 5, T 5, 7 7", "A", "decline " * 4 + "stand", Action.DOUBLE),
    ("single-deck", "T 9, 8 8, T 2", "T", "stand", Action.SPLIT),
    ("single-deck", "T 7, 7 4, T 6, 9 9, A 6", "T", "stand", Action.DOUBLE),
    ("classic", "T 8, 9 7, A 7, T T, 5 6", "A", "decline " * 3, Action.INSURE),
]
STAKES = [100, 120, 40, 75, 60]
# The table, everyone's chips, and the bets so far.
BETS = [
    ("classic", [1000, 1100, 950], [150, 200]),
    ("classic", [1000, 1100, 950, 880], [150]),
    ("classic", [1200, 1130, 870, 940, 1065], []),
    ("single-deck", [1000, 1130, 870, 940, 1065], [100, 55, 230, 17]),
]

FIRST_IMPORT = """
import time, bj_tui.services.coaching
start = time.thread_time()
import bj_tui.tournament.bets, bj_tui.tournament.moves
print(time.thread_time() - start)
"""


def in_reach(board):
    """Return the entrants whom one winning bet would put ahead of the leader's present chips."""
    entrants = () if board.is_over else board.still_in
    return [
        each for each in entrants if board.chips[each] + board.highest_bet(each) > max(board.chips)
    ]


def one_tournament(level, seed, chart):
    """Seat Fox as the player, and play the last round's cards in three ways. Return the wins."""
    opponents, random = list(OPPONENTS[level]), Random(seed)
    player = seed % (len(opponents) + 1)
    opponents.insert(player, Opponent.FOX)
    tactics = {at: tactics_of(each, chart, random) for at, each in enumerate(opponents)}
    board = Scoreboard(Rules(), DEFAULT_ROUNDS, ((BUY_IN,) * len(opponents),))
    game = fresh_game(board, seed)
    while not (board.is_over or board.is_last_round):
        game, board = play_round(game, board, tactics)
    fox, coach = tactics[player], tactics_of(Opponent.SHARK, chart, random)
    shares, state = [], random.getstate()
    for way in (fox, fox._replace(move=coach.move), coach):
        random.setstate(state)  # so that Bull makes the same last bet each time
        end = board if board.is_over else play_round(game, board, tactics | {player: way})[1]
        shares.append(share_of_the_win(end, player))
    return *shares, len(in_reach(board)) > 1, player in in_reach(board)


def percent(mean, error, sign=""):
    return f"{100 * mean:{sign}.1f}% ± {100 * error:.1f}"


def levels(_folder):
    chart, easier = chart_for(Rules()), None
    for level in Level:
        rows = [one_tournament(level, seed, chart) for seed in range(TOURNAMENTS)]
        by_chart, by_moves, by_coach, is_open, is_in_reach = zip(*rows, strict=True)
        wins, error = mean_and_error(by_chart)
        target = () if easier is None else ("harder", wins + 2 * error < easier)
        report(f"{level}: Fox in the player's seat wins", percent(wins, error), *target)
        easier = wins - 2 * error
        for name, shares in (("moves", by_moves), ("bet and moves", by_coach)):
            gain, error = mean_and_error([a - b for a, b in zip(shares, by_chart, strict=True)])
            figure = f"{100 * fmean(shares):.1f}%, {percent(gain, error, '+')}"
            report(f"  with the coach's {name}", figure, "more", gain > 2 * error)
        for name, flags in (("two or more", is_open), ("the player", is_in_reach)):
            figure = percent(*mean_and_error(flags))
            report(f"  {name} in reach of the lead", figure, "most", fmean(flags) > 0.5)


def accuracy(_folder):
    def compare(name, estimate, seen, error):
        figure = f"{100 * estimate:.1f}%, and dealt {percent(seen, error)}"
        report(name, figure, "1 point", abs(estimate - seen) < 0.01)

    for table, hands, up, moves, action in MOVES:
        rules, hands = NAMED_TABLES[table], hands.split(", ")
        game = dealt(hands, up, STAKES[: len(hands)], then="5", moves=moves, **rules.model_dump())
        chart, position = chart_for(rules), game.position
        seat = position.active
        name = f"{table}, {seat + 1} of {len(hands)}: {action} {hands[seat]} v {up}"
        estimate = advise_move(position, chart).win_chance[action]
        compare(name, estimate, *dealt_chance_of_move(game, action, chart, DEALS))
    for table, chips, bets in BETS:
        rules = NAMED_TABLES[table]
        turn, chart = betting_turn(chips, bets, **rules.model_dump()), chart_for(rules)
        advice = BetOdds(turn, chart).advice(0)
        name = f"{table}, {len(bets) + 1} of {len(chips)}: bet ${advice.best // DOLLAR}"
        compare(name, advice.best_chance, *dealt_chance_of_bet(turn, advice.best, chart, DEALS))


def random_turns():
    """Return turns to bet at a table of five, in every seat."""
    random = Random(0)
    return [
        betting_turn(
            [random.randint(1200, 2800) / 2 for _ in range(5)],
            [random.randint(5, 500) for _ in range(number % 5)],
        )
        for number in range(TURNS)
    ]


def search(_folder):
    chart, missed = chart_for(Rules()), []
    for turn in random_turns():
        odds, board = BetOdds(turn, chart), turn.scoreboard
        every = range(board.rules.min_cents, board.highest_bet(turn.entrant) + 1, DOLLAR)
        missed.append(odds.win_chances(every).max() - odds.advice(0).best_chance)
    figure = f"{100 * fmean(missed):.3f} points, at most {100 * max(missed):.2f}"
    report("gained by trying every bet", figure, "1 point", max(missed) < 0.01)


def speed(_folder):
    def row(name, times):
        figure = f"median {1000 * median(times):.1f} ms, slowest {1000 * max(times):.0f} ms"
        report(name, figure, "100 ms", max(times) < 0.1)

    chart, turns = chart_for(Rules()), random_turns()
    row("a bet, at five", [seconds(BetOdds, turn, chart) for turn in turns])
    seats = [Seat(number, bet * DOLLAR) for number, bet in enumerate(STAKES)]
    games = (deal(fresh_game(each.scoreboard, at), seats).game for at, each in enumerate(turns))
    positions = [game.position for game in games if game.position.active is not None]
    row("a move, at five", [seconds(advise_move, position, chart) for position in positions])
    pairs = ["2 2", "8 8", "A A", "8 8", "A A"]
    hardest = [dealt(pairs, up, STAKES, then="5").position for up in "6A"]
    row("a move, when all five hold pairs", [seconds(advise_move, each, chart) for each in hardest])
    first = float(subprocess.check_output([sys.executable, "-c", FIRST_IMPORT], text=True))
    report("loading the odds and NumPy, once", f"{1000 * first:.0f} ms")


if __name__ == "__main__":
    run_parts({"levels": levels, "accuracy": accuracy, "search": search, "speed": speed})
