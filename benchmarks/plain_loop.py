"""The baseline for the simulation: one shoe, in plain Python made as tight as it will go.

It plays flat by the chart at a table like vegas-strip, and keeps no count and no statistics.
"""

from random import Random

from bj_tui.game.cards import DECK, VALUE_NAMES
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Chart

SOFT = 32  # added to the hard total of a soft hand, to make its row


def mean_result(rules: Rules, chart: Chart, rounds: int, seed: int) -> float:
    """Play this many rounds, and return the mean result in bets."""
    first, after_split, later = (_moves(chart, barred) for barred in ("", "R", "RD"))
    splits = [[]] + [
        [False] + [chart.pair[pair][up][0] == "P" for up in VALUE_NAMES] for pair in VALUE_NAMES
    ]
    shoe, shuffle = [card.value for card in DECK * rules.decks], Random(seed).shuffle
    at = cut = rules.cut_card
    max_hands, net = rules.max_hands, 0.0
    for _ in range(rounds):
        if at >= cut:
            shuffle(shoe)
            at = 0
        card, up, second, hole = shoe[at : at + 4]
        at += 4
        natural = card + second == 11 and (card == 1 or second == 1)
        if up + hole == 11 and (up == 1 or hole == 1):
            net -= not natural
            continue
        if natural:
            net += 1.5
            continue
        hands, waiting, moves, standing = 1, 0, first[up], []
        while True:
            if card == second and splits[card][up] and hands < (2 if card == 1 else max_hands):
                hands += 1
                waiting += 1
                moves = after_split[up]
            else:
                hard, ace, stake = card + second, card == 1 or second == 1, 1
                move = (
                    "S"
                    if hands > 1 and card == 1
                    else moves[hard + SOFT if ace and hard < 12 else hard]
                )
                while move == "H" or move == "D":
                    drawn = shoe[at]
                    at += 1
                    hard += drawn
                    ace = ace or drawn == 1
                    if move == "D":
                        stake = 2
                        break
                    move = (
                        "S" if hard > 21 else later[up][hard + SOFT if ace and hard < 12 else hard]
                    )
                if move == "R":
                    net -= 0.5
                elif hard > 21:
                    net -= stake
                else:
                    standing.append((hard + 10 if ace and hard < 12 else hard, stake))
                if not waiting:
                    break
                waiting -= 1
            second = shoe[at]
            at += 1
        if standing:
            hard, ace = up + hole, up == 1 or hole == 1
            while (dealer := hard + 10 if ace and hard < 12 else hard) < 17:
                drawn = shoe[at]
                at += 1
                hard += drawn
                ace = ace or drawn == 1
            for points, stake in standing:
                if dealer > 21 or points > dealer:
                    net += stake
                elif points < dealer:
                    net -= stake
    return net / rounds


def _moves(chart: Chart, barred: str) -> list[list[str]]:
    """Return the chart's first move that is not barred, indexed by up card and then by row."""
    moves = [[""] * (SOFT + 12) for _ in range(11)]
    for grid, offset in ((chart.hard, 0), (chart.soft, SOFT - 10)):
        for points, row in grid.items():
            for value, up in enumerate(VALUE_NAMES, start=1):
                moves[value][offset + int(points)] = row[up].lstrip(barred)[0]
    return moves
