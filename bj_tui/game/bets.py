"""The betting circles, and the checks that a bet must pass."""

from collections.abc import Mapping, Sequence

from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.position import Phase, Position
from bj_tui.game.seats import Seat, Wager
from bj_tui.refusal import Cause, Reason, Refusal

SPOTS = 3
MAX_COMPUTERS = 4
MAX_PEOPLE = 5  # at a shared table
MAX_SEATS = MAX_PEOPLE + MAX_COMPUTERS

Circles = tuple[Cents, ...]
"""The chips in each of the three circles, left to right; 0 where there are none."""

SideBets = Mapping[str, Cents]
"""The amount of each side bet, by name. It is bet beside every spot that has a main bet."""


def circles_for(bets: Sequence[Cents]) -> Circles:
    """Lay bets out in the circles from the left. A single bet goes in the middle."""
    return (0, bets[0], 0) if len(bets) == 1 else (*bets, *[0] * (SPOTS - len(bets)))


def bets_in(circles: Circles) -> tuple[Cents, ...]:
    """Return the bets from the left, leaving out the empty circles."""
    return tuple(bet for bet in circles if bet)


def seats_for(bets: Sequence[Cents], side_bets: SideBets, owner: int = 0) -> tuple[Seat, ...]:
    """Return a seat for each of one person's bets, all with the same side bets."""
    wagers = tuple(Wager(name, bet) for name, bet in side_bets.items())
    return tuple(Seat(owner, bet, wagers) for bet in bets)


def check_chips(position: Position, bets: Sequence[Cents]) -> None:
    """Refuse bets that may not be placed in the circles.

    A bet below the minimum passes, because the player may still be adding chips to it. Someone
    who only watches the round in play may already bet on the next.
    """
    if position.phase is not Phase.BETTING and not position.is_watched:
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
    """Refuse main bets that may not be dealt: bad chips, no bet, or one below the minimum."""
    check_chips(position, bets)
    if not bets:
        raise Refusal(Reason.NO_BET, minimum_cents=position.rules.min_cents)
    if min(bets) < position.rules.min_cents:
        raise Refusal(Reason.BET_BELOW_MINIMUM, minimum_cents=position.rules.min_cents)


def check_seats(position: Position, seats: Sequence[Seat]) -> None:
    """Refuse the viewer's seats if their main bets or their side bets may not be dealt."""
    check_bets(position, [seat.bet for seat in seats])
    for seat in seats:
        for wager in seat.side_bets:
            check_offered(position, wager.name)
            if wager.bet <= 0 or wager.bet % DOLLAR:
                raise Refusal(Reason.BAD_AMOUNT, text=f"{wager.bet / DOLLAR:g}")
            if wager.bet > seat.bet:
                raise Refusal(Reason.SIDE_BET_ABOVE_BET, side_cents=wager.bet, bet_cents=seat.bet)
    if sum(seat.stake for seat in seats) > position.bankroll:
        raise Refusal(Reason.BET_ABOVE_BANKROLL, Cause.SIDE_BETS, bankroll_cents=position.bankroll)


def check_offered(position: Position, side_bet: str) -> None:
    """Refuse a side bet that this table does not offer."""
    if side_bet not in (offered := position.rules.side_bets):
        raise Refusal(Reason.SIDE_BET_NOT_OFFERED, name=side_bet, choices=offered or None)


def affordable_circles(circles: Circles, position: Position) -> Circles:
    """Lower the bets to what the bankroll still covers, filling the circles from the left."""
    minimum = position.rules.min_cents
    left = max(position.bankroll // DOLLAR * DOLLAR, minimum)  # a broke player keeps the minimum
    kept = []
    for bet in circles:
        kept.append(min(bet, left) if left >= minimum else 0)
        left -= kept[-1]
    return tuple(kept)


def affordable_side_bets(side_bets: SideBets, circles: Circles, position: Position) -> SideBets:
    """Lower the side bets to the smallest main bet, and to what the main bets leave unspent."""
    bets, kept = bets_in(circles), {}
    left = (position.bankroll - sum(bets)) // max(len(bets), 1) // DOLLAR * DOLLAR
    for name, bet in side_bets.items():
        if (amount := min(bet, left, *bets)) > 0:
            kept[name], left = amount, left - amount
    return kept
