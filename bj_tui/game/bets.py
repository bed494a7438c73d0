"""What may be put in the betting circles."""

from collections.abc import Sequence

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.position import Phase, Position
from bj_tui.refusal import Reason, Refusal

SPOTS = 3
MAX_COMPUTERS = 4
MAX_SEATS = 9  # five people and the computers

Circles = tuple[Cents, ...]
"""The chips in each of the three circles, left to right; 0 where there are none."""


def circles_for(bets: Sequence[Cents]) -> Circles:
    """A lone bet goes in the middle."""
    return (0, bets[0], 0) if len(bets) == 1 else (*bets, *[0] * (SPOTS - len(bets)))


def bets_in(circles: Circles) -> tuple[Cents, ...]:
    return tuple(bet for bet in circles if bet)


def check_chips(position: Position, bets: Sequence[Cents]) -> None:
    """Refuse what may not even lie in the circles. A bet that is still being built may be short."""
    if position.phase is not Phase.BETTING:
        raise Refusal(Reason.ROUND_IN_PLAY)
    if position.is_broke:
        raise Refusal(Reason.REBUY_NEEDED, minimum_cents=position.rules.min_cents)
    if len(bets) > SPOTS:
        raise Refusal(Reason.TOO_MANY_SPOTS, limit=SPOTS)
    for bet in bets:
        if bet < 0 or bet % DOLLAR:
            raise Refusal(Reason.BAD_AMOUNT, text=f"{bet / DOLLAR:g}")
        if bet > position.rules.max_cents:
            raise Refusal(Reason.BET_ABOVE_MAXIMUM, maximum_cents=position.rules.max_cents)
    if sum(bets) > position.bankroll:
        raise Refusal(Reason.BET_ABOVE_BANKROLL, bankroll_cents=position.bankroll)


def check_bets(position: Position, bets: Sequence[Cents]) -> None:
    """Refuse what may not be dealt."""
    check_chips(position, bets)
    if not bets:
        raise Refusal(Reason.NO_BET, minimum_cents=position.rules.min_cents)
    if min(bets) < position.rules.min_cents:
        raise Refusal(Reason.BET_BELOW_MINIMUM, minimum_cents=position.rules.min_cents)


def lowered(circles: Circles, position: Position) -> Circles:
    """As much of the last bet as the bankroll still covers, from the left."""
    minimum = position.rules.min_cents
    left = max(position.bankroll // DOLLAR * DOLLAR, minimum)  # broke: the minimum awaits a rebuy
    kept = []
    for bet in circles:
        kept.append(min(bet, left) if left >= minimum else 0)
        left -= kept[-1]
    return tuple(kept)
