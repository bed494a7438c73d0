"""Ways of changing a bet.

Each is a `BetChange`, or returns one. The caller checks the new circles with `bets.check_chips`.
"""

from collections.abc import Callable

from bj_tui.game.bets import SPOTS, Circles
from bj_tui.game.money import CHIPS, DOLLAR, Cents
from bj_tui.game.position import Position
from bj_tui.refusal import Reason, Refusal

BetChange = Callable[[Position, Circles, int], Circles]
"""Takes the position, the circles and the index of the chosen circle. Returns the new circles."""


def piles(bet: Cents) -> list[tuple[Cents, int]]:
    """Break an amount's whole dollars into the fewest chips, as (chip, count) from the largest."""
    counts = []
    for chip in reversed(CHIPS):
        count, bet = divmod(bet, chip)
        if count:
            counts.append((chip, count))
    return counts


def add_chip(chip: Cents) -> BetChange:
    """Return a change that adds one chip to the chosen circle.

    A chip that would pass the table's maximum brings the bet up to the maximum. A further chip goes
    over it, so that the check refuses it with a reason.
    """

    def change(position: Position, circles: Circles, circle: int) -> Circles:
        bet, most = circles[circle], position.rules.max_cents
        return _with_bet(circles, circle, min(bet + chip, most) if bet < most else bet + chip)

    return change


def first_chip(chip: Cents) -> BetChange:
    """Return the change for a player's first chip, which replaces a preset minimum below it."""

    def change(position: Position, circles: Circles, circle: int) -> Circles:
        if circles[circle] == position.rules.min_cents < chip:
            circles = cleared(position, circles, circle)
        return add_chip(chip)(position, circles, circle)

    return change


def exactly(bet: Cents) -> BetChange:
    """Return a change that sets the chosen circle's bet. It refuses a bet below the minimum."""

    def change(position: Position, circles: Circles, circle: int) -> Circles:
        if bet < position.rules.min_cents:
            raise Refusal(Reason.BET_BELOW_MINIMUM, minimum_cents=position.rules.min_cents)
        return _with_bet(circles, circle, bet)

    return change


def unchanged(_position: Position, circles: Circles, _circle: int) -> Circles:
    """Leave the circles as they are."""
    return circles


def open_spot(position: Position, circles: Circles, circle: int) -> Circles:
    """Put the minimum bet in the chosen circle, if it is empty."""
    return circles if circles[circle] else more(position, circles, circle)


def more(position: Position, circles: Circles, circle: int) -> Circles:
    """Raise the chosen circle's bet by the table's minimum."""
    return _raised_to(circles[circle] + position.rules.min_cents, position, circles, circle)


def most(position: Position, circles: Circles, circle: int) -> Circles:
    """Raise the chosen circle's bet as far as the table and the bankroll allow."""
    return _raised_to(position.rules.max_cents, position, circles, circle)


def doubled(_position: Position, circles: Circles, _circle: int) -> Circles:
    """Double the bet in every circle."""
    return tuple(2 * bet for bet in circles)


def on_every_spot(_position: Position, circles: Circles, circle: int) -> Circles:
    """Copy the chosen circle's bet to all circles. If it is empty, copy the largest bet."""
    return (circles[circle] or max(circles),) * SPOTS


def less(position: Position, circles: Circles, circle: int) -> Circles:
    """Lower the chosen circle's bet by the table's minimum. A minimum bet is removed."""
    minimum, bet = position.rules.min_cents, circles[circle]
    return _with_bet(circles, circle, max(bet - minimum, minimum) if bet > minimum else 0)


def less_top_chip(_position: Position, circles: Circles, circle: int) -> Circles:
    """Take the smallest chip off the chosen circle."""
    if not circles[circle]:
        return circles
    smallest, _count = piles(circles[circle])[-1]
    return _with_bet(circles, circle, circles[circle] - smallest)


def cleared(_position: Position, circles: Circles, circle: int) -> Circles:
    """Empty the chosen circle or, if it is empty already, all the circles."""
    return _with_bet(circles, circle, 0) if circles[circle] else (0,) * SPOTS


def _raised_to(wanted: Cents, position: Position, circles: Circles, circle: int) -> Circles:
    """Raise a bet as near to `wanted` as the table's maximum and the bankroll allow.

    If it cannot rise at all, add a dollar anyway, so that the check refuses it with a reason.
    """
    bet = circles[circle]
    affordable = bet + (position.bankroll - sum(circles)) // DOLLAR * DOLLAR
    nearest = min(wanted, affordable, position.rules.max_cents)
    return _with_bet(circles, circle, nearest if nearest > bet else bet + DOLLAR)


def _with_bet(circles: Circles, circle: int, bet: Cents) -> Circles:
    return (*circles[:circle], bet, *circles[circle + 1 :])
