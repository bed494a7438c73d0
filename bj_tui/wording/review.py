"""A player's statistics and history, in words."""

from statistics import NormalDist
from typing import NamedTuple

from bj_tui.game.money import Cents
from bj_tui.game.position import Action
from bj_tui.services.expectation import SideBetCost
from bj_tui.services.history import PlayedRound
from bj_tui.services.review import Overview
from bj_tui.training.bests import Bests
from bj_tui.training.checks import is_right
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.tallies import CellRecord, Totals
from bj_tui.wording.advice import situation_name
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import count_figure, money, number, percent_right
from bj_tui.wording.side_bets import side_bet_name


def figures(overview: Overview) -> list[tuple[str, str]]:
    """Return the counts of rounds, hands and money, as (label, figure)."""
    totals, in_tournaments = overview.totals, overview.totals.tournament_rounds
    return [
        (_("Rounds"), number(totals.rounds)),
        *([(_("Rounds watched"), number(totals.watched))] if totals.watched else []),
        *([(_("Tournament rounds"), number(in_tournaments))] if in_tournaments else []),
        (_("Hands"), number(totals.hands)),
        (_("Hands won"), number(totals.wins)),
        (_("Hands pushed"), number(totals.pushes)),
        (_("Hands lost"), number(totals.losses)),
        (_("Blackjacks"), number(totals.blackjacks)),
        (_("Wagered"), money(totals.wagered)),
        (_("Net"), money(totals.net, signed=True)),
    ]


class ResultPart(NamedTuple):
    """One cause of a player's result."""

    label: str
    cents: Cents
    is_estimate: bool = False

    @property
    def figure(self) -> str:
        """The amount, written so that an estimate looks like one."""
        if self.is_estimate and self.cents:
            return _("about {amount}").format(amount=money(self.cents))
        return money(self.cents, signed=True)


def parts(overview: Overview) -> list[ResultPart]:
    """Break the net result into its causes. The amounts add up to the net."""
    totals, cost = overview.totals, overview.totals.cost
    listed = [ResultPart(_("The table's edge"), overview.table_edge)]
    if overview.side_bets:
        listed.append(ResultPart(_("Side bets' edge"), overview.edge - overview.table_edge))
    if counting := overview.counting:
        listed.append(ResultPart(_("Timing your bets"), _roughly(counting.timing), True))
        if made := round(totals.index_gain_made):
            listed.append(ResultPart(_("Index plays"), made))
        cost -= round(totals.index_gain_missed)  # never credited, so not taken away either
    listed.append(ResultPart(_("Your mistakes"), -cost))
    return [*listed, ResultPart(_("Luck"), totals.net - sum(part.cents for part in listed))]


def _roughly(cents: Cents) -> Cents:
    """Round an estimate that may be a tenth out: $61.66 to $60, and $147 to $150."""
    digits = str(abs(cents))
    return round(cents, (2 if digits[0] in "12" else 1) - len(digits))


def details(overview: Overview) -> list[str]:
    """Return sentences on side bets, the ramp, count checks and tournaments, if there were any."""
    counting = _missed_index_plays(overview), _off_ramp(overview), checks(overview.totals)
    chips = [chips_left_out()] if overview.totals.tournament_rounds else []
    return [*map(_side_bet, overview.side_bets), *filter(None, counting), *chips]


def chips_left_out() -> str:
    """Say why a tournament's rounds are in no amount."""
    return _("Tournament chips are not money, so they are left out of the totals.")


def tournament_decisions(totals: Totals) -> list[str]:
    """Say how well a player has decided, if they have played only in tournaments."""
    rounds = ngettext(
        "{count} tournament round, with {mistakes}.",
        "{count} tournament rounds, with {mistakes}.",
        totals.tournament_rounds,
    )
    mistakes = _mistakes(totals.mistakes) if totals.mistakes else _("no mistakes")
    summary = rounds.format(count=number(totals.tournament_rounds), mistakes=mistakes)
    return [summary, *accuracy(totals)]


def _mistakes(count: int) -> str:
    return ngettext("{count} mistake", "{count} mistakes", count).format(count=number(count))


def _missed_index_plays(overview: Overview) -> str:
    missed = round(overview.totals.index_gain_missed)
    sentence = _("The index plays that you missed would have earned about {amount} more.")
    return (
        sentence.format(amount=money(_roughly(missed))) if overview.counting and missed > 0 else ""
    )


def _side_bet(cost: SideBetCost) -> str:
    return _("{side_bet}: {staked} staked, result {net}, expected {expected}.").format(
        side_bet=side_bet_name(cost.name),
        staked=money(cost.staked),
        net=money(cost.net, signed=True),
        expected=money(cost.expected, signed=True),
    )


def _off_ramp(overview: Overview) -> str:
    if not (overview.counting and overview.totals.bets_off_ramp):
        return ""
    worth = overview.counting.off_ramp
    if worth > 0:
        sentence = _("Straying from your ramp gained you about {amount}, on average.")
    else:
        sentence = _("Straying from your ramp lost you about {amount}, on average.")
    return sentence.format(amount=money(_roughly(abs(worth))))


def checks(totals: Totals) -> str:
    """Say how many count checks were right, or return "" if there were none."""
    tallies = (
        (_("running {right} of {count}"), totals.running_checks_right, totals.running_checks),
        (_("true {right} of {count}"), totals.true_checks_right, totals.true_checks),
    )
    listed = ", ".join(
        words.format(right=number(right), count=number(count))
        for words, right, count in tallies
        if count
    )
    return listed and _("Count checks right: {tallies}.").format(tallies=listed)


def luck(overview: Overview) -> str:
    """Say how unusual the player's luck has been."""
    deviations = overview.luck_deviations
    if deviations is None:
        return _("Too few rounds yet to rate your luck.")
    if abs(deviations) < 1:
        return _("Ordinary luck: swings like this happen all the time.")
    if abs(deviations) > 3:
        return _("Rare luck: fewer than 1 player in 700 sees a swing this big.")
    if deviations > 0:
        sentence = _("You were lucky: about 1 player in {odds} does this well.")
    else:
        sentence = _("You were unlucky: about 1 player in {odds} does this badly.")
    odds = 1 / NormalDist().cdf(-abs(deviations))
    return sentence.format(odds=number(round(odds, 0 if odds < 20 else -1)))


def accuracy(totals: Totals) -> list[str]:
    """Say how often the player was right: unaided, with a hint, and in following the ramp."""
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
            share=percent_right((count - wrong) / count),
        )
        for sentence, count, wrong in tallies
        if count
    ]


def mistake_row(record: CellRecord) -> tuple[str, str, str]:
    """Return the row for a cell in which mistakes were made: its name, how many, and the cost.

    Mistakes that were made with tournament chips have no cost to show.
    """
    wrong = _("{wrong} of {count} wrong").format(
        wrong=number(record.mistakes), count=number(record.decisions)
    )
    return situation_name(record.cell), wrong, money(record.cost) if record.cost else ""


def records(bests: Bests) -> str:
    """List the player's records in one sentence."""
    return _("Records: best win {win}, highest bankroll {peak}, {run} right in a row.").format(
        win=money(bests.best_win), peak=money(bests.peak_bankroll), run=number(bests.longest_run)
    )


def remarks(played: PlayedRound, mistakes: int = 0) -> list[str]:
    """Return short notes on what a past round's cards do not show, most important first."""
    found = [] if played.bets else [_("watched")]
    if any(move.by_house for move in played.moves):
        found.append(_("timed out"))
    if mistakes:
        found.append(f"✗ {_mistakes(mistakes)}")
    if played.round.is_tournament:
        found.append(_("tournament chips"))
    if played.is_off_ramp:
        found.append(f"✗ {_('off ramp')}")
    if not all(is_right(each.asked, each.answer, each.truth) for each in played.person.checks):
        found.append(f"✗ {_('count check')}")
    if any(move.action is Action.INSURE for move in played.moves):
        found.append(_("insured"))
    if side_bets := played.side_bets:
        net = money(sum(wager.net_cents for wager in side_bets), signed=True)
        found.append(_("side bets {net}").format(net=net))
    return found


def count_at_deal(played: PlayedRound) -> str:
    """Format the count before the deal: true and rounded down, or running if unbalanced."""
    running, true, _decks = played.count_at_deal
    if true is None:
        return number(running, signed=True)
    return count_figure(true)


def bet_and_count(played: PlayedRound) -> str:
    """Say how much was bet on a past round, and at what count."""
    words = _("bet {amount} at {system} {count}") if played.bets else "{system} {count}"
    return words.format(
        amount=money(sum(played.bets)),
        system=SYSTEMS[played.person.system].title,
        count=count_at_deal(played),
    )
