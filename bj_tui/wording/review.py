"""How a player did, in words."""

from statistics import NormalDist

from bj_tui.game.money import Cents
from bj_tui.services.review import Overview
from bj_tui.training.bests import Bests
from bj_tui.training.tallies import CellRecord, Totals
from bj_tui.wording.advice import situation_name
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number, percent


def figures(overview: Overview) -> list[tuple[str, str]]:
    totals = overview.totals
    return [
        (_("Rounds"), number(overview.rounds)),
        (_("Hands"), number(totals.hands)),
        (_("Hands won"), number(totals.wins)),
        (_("Hands pushed"), number(totals.pushes)),
        (_("Hands lost"), number(totals.losses)),
        (_("Blackjacks"), number(totals.blackjacks)),
        (_("Wagered"), money(totals.wagered)),
        (_("Net"), money(totals.net, signed=True)),
    ]


def parts(overview: Overview) -> list[tuple[str, Cents]]:
    return [
        (_("The table's edge"), overview.edge),
        (_("Your mistakes"), -overview.totals.cost),
        (_("Luck"), overview.luck),
    ]


def luck(overview: Overview) -> str:
    deviations = overview.luck_deviations
    if deviations is None:
        return _("Too few rounds yet to rate your luck.")
    if abs(deviations) < 1:
        return _("Ordinary luck: swings like this happen all the time.")
    if abs(deviations) > 3:
        return _("Rare luck: fewer than 1 run in 700 goes this far.")
    if deviations > 0:
        sentence = _("You were lucky: about 1 run in {odds} goes this well.")
    else:
        sentence = _("You were unlucky: about 1 run in {odds} goes this badly.")
    odds = 1 / NormalDist().cdf(-abs(deviations))
    return sentence.format(odds=number(round(odds, 0 if odds < 20 else -1)))


def accuracy(totals: Totals) -> list[str]:
    unaided = totals.decisions - totals.hinted, totals.mistakes - totals.hinted_mistakes
    tallies = (
        (_("Unaided: {right} of {count} decisions right ({share})."), *unaided),
        (
            _("With a hint: {right} of {count} right ({share})."),
            totals.hinted,
            totals.hinted_mistakes,
        ),
        (
            _("Bets on your ramp: {right} of {count} ({share})."),
            totals.bets_checked,
            totals.bets_off_ramp,
        ),
    )
    return [
        sentence.format(
            right=number(count - wrong),
            count=number(count),
            share=percent(100 * (count - wrong) // count / 100),  # never round a slip up to 100%
        )
        for sentence, count, wrong in tallies
        if count
    ]


def leak(record: CellRecord) -> tuple[str, str, str]:
    wrong = _("{wrong} of {count} wrong").format(
        wrong=number(record.mistakes), count=number(record.decisions)
    )
    return situation_name(record.cell), wrong, money(record.cost)


def records(bests: Bests) -> str:
    return _("Records: best win {win}, highest bankroll {peak}, {run} right in a row.").format(
        win=money(bests.best_win), peak=money(bests.peak_bankroll), run=number(bests.longest_run)
    )
