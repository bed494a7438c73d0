"""What the coach says in the last round of a tournament, where only first place counts."""

from bj_tui.game.position import Action, Phase
from bj_tui.tournament.advice import BetAdvice, BetReason, LastRoundAdvice, MoveAdvice, MoveReason
from bj_tui.wording.advice import advised_move
from bj_tui.wording.language import N_, _, pgettext
from bj_tui.wording.numbers import money, percent_right
from bj_tui.wording.play import action_name

_BET_REASONS = {
    BetReason.OUT_OF_REACH: N_("no bet is likely to catch the leader."),
    BetReason.SAFE: N_("your lead should hold, even if you lose."),
    BetReason.EITHER_WAY: N_("you finish first if you all win, or all lose."),
    BetReason.ALL_WIN: N_("if you all win, you finish first."),
    BetReason.ALL_LOSE: N_("if you all lose, you finish first."),
    BetReason.WIN_ALONE: N_("you finish first if you win and the others lose."),
    BetReason.LONG_SHOT: N_("it will take a double, a split or a blackjack."),
}
_MOVE_REASONS = {
    MoveReason.NO_DIFFERENCE: N_("no move changes your chance."),
    MoveReason.WIN_IS_ENOUGH: N_("beat the dealer, and you finish first."),
    MoveReason.NEEDS_MORE: N_("winning one bet may not be enough."),
    MoveReason.NOTHING_TO_LOSE: N_("losing two bets is no worse than losing one."),
}


def recommendation(advice: LastRoundAdvice) -> str:
    """Return the advised bet or move and its reason: "Bet $190: if you all win, ..."."""
    return f"{advised(advice)}: {reason(advice)}"


def advised(advice: LastRoundAdvice) -> str:
    """Name the advised bet or move as the coach says it: "Bet $190" or "Stand"."""
    if isinstance(advice, BetAdvice):
        return pgettext("advice", "Bet {amount}").format(amount=money(advice.best))
    return advised_move(advice)


def reason(advice: LastRoundAdvice) -> str:
    """Return one short reason for the advised bet or move."""
    if isinstance(advice, BetAdvice):
        return _(_BET_REASONS[advice.reason])
    if advice.reason in _MOVE_REASONS:
        return _(_MOVE_REASONS[advice.reason])
    return _reason_from_the_chances(advice)


def _reason_from_the_chances(advice: MoveAdvice) -> str:
    points = advice.position.hand.total.points
    match advice.best:
        case Action.STAND:
            return _("a card risks more than it gains.")
        case Action.HIT if advice.win_chance[Action.STAND] < 0.5:
            return _("{total} is unlikely to be enough.").format(total=points)
        case Action.HIT:
            return _("a card gains more than it risks.")
        case Action.SURRENDER:
            return _("the half that you keep may be enough.")
        case Action.INSURE:
            return _("it covers you if the dealer has blackjack.")
        case Action.DECLINE if advice.position.phase is Phase.INSURANCE:
            return _("insurance would not help you finish first.")
        case _:
            return _("it's your best chance to finish first.")


def chance_rows(advice: LastRoundAdvice) -> list[tuple[str, float]]:
    """Return each move with its chance of winning, or the advised bet and the one in the circle.

    The advised one comes first.
    """
    if isinstance(advice, BetAdvice):
        rows = [(money(advice.best), advice.best_chance)]
        if advice.current_chance is not None and advice.current != advice.best:
            rows.append((money(advice.current), advice.current_chance))
        return rows
    chances = advice.win_chance
    ranked = sorted(chances, key=lambda action: (action is not advice.best, -chances[action]))
    return [(action_name(action, advice.position), chances[action]) for action in ranked]


def chance(share: float) -> str:
    """Format a chance of winning. Only a certainty is 100%, and only no chance at all is 0%."""
    return percent_right(round(share, 6))


def chances(advice: LastRoundAdvice) -> str:
    """List the chances of winning in one sentence."""
    item = _("{chance} with {choice}")
    rows = chance_rows(advice)
    listed = ", ".join(item.format(chance=chance(share), choice=label) for label, share in rows)
    return _("Chance of winning: {chances}.").format(chances=listed)


def assumptions(advice: LastRoundAdvice) -> str:
    """Say that the chances are estimates, and what they assume."""
    if isinstance(advice, MoveAdvice):
        return _("An estimate: it assumes that the others play by the chart.")
    if advice.turn.entrant == advice.turn.scoreboard.order[-1]:
        return _("An estimate: it assumes that everyone plays by the chart.")
    return _("An estimate: it assumes that the rest bet like Fox, and all play by the chart.")
