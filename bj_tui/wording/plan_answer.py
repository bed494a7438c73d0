"""The answer that a plan leads with, and what it assumes. The screen, print and card share them."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.services.planning import Fit, Outlook
from bj_tui.services.simulation import Scenario, SimulatedGame
from bj_tui.simulation.pairing import EstimateCost
from bj_tui.simulation.results import Forecast
from bj_tui.training.counting import SYSTEMS
from bj_tui.training.ramp import Ramp, Spread
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import money, number, percent, short_number, supported_digits
from bj_tui.wording.sessions import rounds
from bj_tui.wording.simulation import (
    count_name,
    estimate,
    hourly_result,
    index_plays,
    risk_asked,
    risk_for_ever,
    risk_on_the_trip,
    without_side_bets,
)

_ROUNDS_TO_GIVE_UP = 5_000_000  # with fewer, a game that can be beaten may not yet show it


class PlanAnswer(NamedTuple):
    """What a player wants to know first."""

    headline: str
    is_warning: bool
    ramp: Ramp | None  # to show under the headline
    paragraphs: Sequence[str]
    tip: str = ""  # on using the planner, and so not for the trip card


def answer(outlook: Outlook) -> PlanAnswer:
    """Say what the way of betting earns or, for a spread, which plan fits the bankroll."""
    bets, game = outlook.scenario.bets, outlook.scenario.game
    if bets is None:
        return _flat_answer(outlook)
    said = _own_ramp_answer(outlook) if isinstance(bets, Ramp) else _best_plan_answer(outlook, bets)
    may_win = outlook.fit or outlook.forecast.rounds < _ROUNDS_TO_GIVE_UP
    paragraphs = list(said.paragraphs)
    if game.judges_decks and may_win:
        paragraphs.append(_estimate_cost(game, outlook.estimate_cost))
    # Typed rules inherit this one from `classic` unnoticed, and it raises the expected win.
    if game.rules.hit_split_aces:
        aces = _("This game lets you hit split aces. Few casinos do: add the rules nhsa nrsa.")
        paragraphs.append(aces)
    return said._replace(paragraphs=paragraphs)


def _best_plan_answer(outlook: Outlook, spread: Spread) -> PlanAnswer:
    scenario = outlook.scenario
    if not (fit := outlook.fitted):
        headline, *advice = _no_fit(outlook)
        return PlanAnswer(headline, True, None, [" ".join(advice)])
    headline = _("The best plan for {bankroll} at {risk} risk wins about {win} an hour.")
    headline = headline.format(**_money_and_risk(scenario), win=_rough_hourly(fit))
    paragraphs = [plan_figures(fit), f"{_when_to_play(fit)} {_check(fit)}"]
    if max(fit.forecast.ramp.amounts) * DOLLAR > spread.limits(scenario.game.rules)[1]:
        tip = _("The bets have grown with your bankroll. To cap them, give a spread in $.")
        return PlanAnswer(headline, False, fit.forecast.ramp, paragraphs, tip)
    return PlanAnswer(headline, False, fit.forecast.ramp, paragraphs)


def ramp_steps(ramp: Ramp, game: SimulatedGame) -> list[tuple[str, str]]:
    """Return a ramp in dollars as (count, bet) pairs, after a pair of headings."""
    counts = [number(count, signed=True) for count, _amount in ramp.steps]
    labels = [f"< {counts[0]}", *counts[:-1], f"≥ {counts[-1]}"] if counts else [_("any")]
    bets = [money(amount * DOLLAR) if amount else _("watch") for amount in ramp.amounts]
    heading = _("Bet") if game.seating.spots == 1 else _("Each spot")
    return [(count_name(game), heading), *zip(labels, bets, strict=True)]


def plan_figures(plan: Outlook | Fit) -> str:
    """Give a plan's win and its risks, each with its error."""
    forecast, scenario = plan.forecast, plan.scenario
    if forecast.is_unclear:
        return _("Result: {result} an hour.").format(result=hourly_result(forecast, scenario))
    if forecast.ev > 0:
        sentence = _("Result: {result} an hour. Ruin: {trip} in {hours} h; {ever} for ever.")
    else:
        sentence = _("Result: {result} an hour. Ruin: {trip} in {hours} h; certain in the end.")
    return sentence.format(
        result=hourly_result(forecast, scenario),
        trip=risk_on_the_trip(forecast, scenario),
        hours=short_number(scenario.hours),
        ever=risk_for_ever(forecast),
    )


def _flat_answer(outlook: Outlook) -> PlanAnswer:
    forecast, scenario = outlook.forecast, outlook.scenario
    if forecast.is_unclear:
        headline = _("Betting {bet} a hand is too close to call so far.")
    elif forecast.ev < 0:
        headline = _("Betting {bet} a hand loses about {amount} an hour.")
    else:
        headline = _("Betting {bet} a hand wins about {amount} an hour.")
    band = forecast.band(scenario.trip_rounds)
    luck = _("After {hours} h, your {bankroll} will be about {low} to {high}, 19 times in 20.")
    luck = luck.format(
        bankroll=money(scenario.bankroll),
        hours=short_number(scenario.hours),
        low=band_figure(band.low, forecast, scenario),
        high=band_figure(band.high, forecast, scenario),
    )
    headline = headline.format(bet=money(forecast.min_cents), amount=_rough_hourly(outlook))
    return PlanAnswer(headline, False, None, [luck, plan_figures(outlook)])


def band_figure(cents: float, forecast: Forecast, scenario: Scenario) -> str:
    """Format a bankroll at the end of the trip, rounded to what the simulation knows."""
    error = forecast.standard_error * scenario.trip_rounds * forecast.min_cents
    band = forecast.band(scenario.trip_rounds)
    digits = min(supported_digits(error), 2 - len(str(band.high - band.low)), -2)
    return money(round(round(cents), digits))


def _own_ramp_answer(outlook: Outlook) -> PlanAnswer:
    forecast, scenario = outlook.forecast, outlook.scenario
    fits = False
    if forecast.is_unclear or not forecast.share_played:
        headline = _("Your ramp is too close to call so far.")
    elif forecast.ev < 0:
        headline = _("Your ramp loses about {win} an hour.")
    elif fits := forecast.risk_of_ruin <= scenario.risk:
        headline = _("Your ramp fits {bankroll} at {risk} risk, and wins about {win} an hour.")
    else:
        headline = _("Your ramp does not fit {bankroll} at {risk} risk.")
    paragraphs = [plan_figures(outlook)]
    if fit := outlook.fitted:
        best = _("The best plan that fits is “{ramp}”, which wins about {win} an hour.")
        best = best.format(ramp=fit.forecast.ramp, win=_rough_hourly(fit))
        paragraphs.append(f"{best} {_check(fit)}")
    elif not fits:
        paragraphs.append(" ".join(_no_fit(outlook)))
    headline = headline.format(**_money_and_risk(scenario), win=_rough_hourly(outlook))
    return PlanAnswer(headline, not fits, forecast.ramp, paragraphs)


def _no_fit(outlook: Outlook) -> list[str]:
    """Say that no plan fits, and then what would have to change."""
    if not (nearest := outlook.fit):
        if outlook.forecast.rounds < _ROUNDS_TO_GIVE_UP:
            return [_("No plan is known to win yet."), _("It takes more rounds to tell.")]
        advice = _("No bankroll changes that. Try better rules, a deeper cut or a wider spread.")
        return [_("No plan is known to win here."), advice]
    if nearest.minimum_needed:
        needs = _("It would take a bankroll of about {needed}, or a minimum bet of {minimum}.")
    else:
        needs = _("It would take a bankroll of about {needed}.")
    needed = _rounded_up(nearest.bankroll_needed)
    gain = _("That bankroll would win about {win} an hour, betting “{ramp}”.")
    return [
        _("No plan fits {bankroll} at {risk} risk.").format(**_money_and_risk(outlook.scenario)),
        needs.format(needed=money(needed), minimum=money(nearest.minimum_needed or 0)),
        gain.format(win=_rough_hourly(nearest), ramp=nearest.forecast.ramp),
        _check(nearest),
    ]


def _rounded_up(cents: Cents) -> Cents:
    """Round up to two significant digits, so that the amount named is enough."""
    unit: int = 10 ** (len(str(cents)) - 2)
    return ceil(cents / unit) * unit


def _money_and_risk(scenario: Scenario) -> dict[str, str]:
    return {"bankroll": money(scenario.bankroll), "risk": risk_asked(scenario)}


def _rough_hourly(plan: Outlook | Fit) -> str:
    """Format the size of an hour's win or loss, with at most two digits, and only those known."""
    forecast = plan.forecast
    scale = forecast.min_cents * plan.scenario.rounds_per_hour
    cents = round(abs(forecast.ev) * scale)
    digits = min(supported_digits(forecast.standard_error * scale), 2 - len(str(cents)))
    return money(round(cents, max(digits, 1 - len(str(cents)))))


def _when_to_play(fit: Fit) -> str:
    if (enter := fit.scenario.game.seating.enter) is None:
        return _("Play every round.")
    sentence = _("Watch below {count}, and play {share} of rounds.")
    return sentence.format(
        count=number(enter, signed=True), share=percent(fit.forecast.share_played)
    )


def _check(fit: Fit) -> str:
    if not fit.is_checked:
        return _("Not yet checked.")
    return _("Checked on {count} fresh rounds.").format(count=number(fit.forecast.rounds))


def _estimate_cost(game: SimulatedGame, cost: EstimateCost | None) -> str:
    """Say what judging the decks left by eye costs, against knowing them."""
    if game.estimate == "half":
        sentence = _("Cost of judging to half a deck: {cost}.")
    else:
        sentence = _("Cost of judging to a whole deck: {cost}.")
    if cost is None:
        return sentence.format(cost=_("it takes more rounds to tell"))
    share, error = cost.share, max(cost.standard_error, 0.01)
    if share > error:
        figure = estimate(100 * share, 100 * error, _("{amount}%"), plus="")
    else:  # it cannot be a gain, so give only the most that it is likely to be
        figure = _("under {share}").format(share=percent(max(share, 0) + 2 * error))
    return sentence.format(cost=_("{share} of the win, at the same risk").format(share=figure))


def assumptions(scenario: Scenario) -> list[str]:
    """Return a sentence for each thing, beside the rules, that the figures take for granted."""
    game, seating = scenario.game, scenario.game.seating
    if seating.computers:
        company = ngettext(
            "with {count} other player", "with {count} other players", seating.computers
        )
    else:
        company = _("alone at the table")
    spots = ngettext("on {count} spot", "on {count} spots", seating.spots)
    said = [
        _("{rounds} an hour, {company}, {spots}.").format(
            rounds=rounds(scenario.rounds_per_hour),
            company=company.format(count=seating.computers),
            spots=spots.format(count=seating.spots),
        )
    ]
    if scenario.bets is None:
        said.append(_("You follow the chart without a mistake."))
    else:
        said += _counters_assumptions(scenario)
    if game.rules.side_bets:
        said.append(without_side_bets())
    return [*said, _("No tips or expenses."), _("± is one standard error.")]


def _counters_assumptions(scenario: Scenario) -> list[str]:
    game, system = scenario.game, SYSTEMS[scenario.game.system]
    said = [
        _("{system}, {plays}, no mistakes.").format(
            system=system.title, plays=index_plays(game.index_plays)
        )
    ]
    if not system.deck_total:
        said.append(
            {
                "exact": _("You know the decks left exactly."),
                "half": _("You judge the decks left to the nearest half."),
                "whole": _("You judge the decks left to the nearest whole deck."),
            }[game.estimate]
        )
    sits_out = isinstance(scenario.bets, Ramp) and not all(scenario.bets.amounts)
    if game.seating.enter is not None or sits_out:
        said.append(_("You may join in mid-shoe, and watching takes time too."))
    if game.seating.leave is not None:
        leaving = _("Below {count} you leave, and find a fresh shoe with no wait.")
        said.append(leaving.format(count=number(game.seating.leave, signed=True)))
    return [*said, _("You never withdraw winnings or resize your bets.")]


def assumptions_of(outlook: Outlook) -> list[str]:
    """Return the assumptions of an outlook's figures, and of the plan that it suggests."""
    return assumptions((outlook.fit or outlook).scenario)
