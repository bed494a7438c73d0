"""Ways of changing a bet. Each gives the circles anew; `bets.check_chips` says if they may stay."""

from collections.abc import Callable

from bj_tui.game.bets import SPOTS, Circles
from bj_tui.game.money import CHIPS, DOLLAR, Cents
from bj_tui.game.position import Position
from bj_tui.refusal import Reason, Refusal

BetChange = Callable[[Position, Circles, int], Circles]
"""Given where the game stands, the circles, and the chosen spot."""


def piles(bet: Cents) -> list[tuple[Cents, int]]:
    """The fewest chips that make an amount's whole dollars: each kind and its number."""
    counts = []
    for chip in reversed(CHIPS):
        count, bet = divmod(bet, chip)
        if count:
            counts.append((chip, count))
    return counts


def add_chip(chip: Cents) -> BetChange:
    """The chip that would pass the maximum reaches it. The one after that is refused."""

    def change(position: Position, circles: Circles, circle: int) -> Circles:
        bet, most = circles[circle], position.rules.max_cents
        return _with(circles, circle, min(bet + chip, most) if bet < most else bet + chip)

    return change


def exactly(bet: Cents) -> BetChange:
    def change(position: Position, circles: Circles, circle: int) -> Circles:
        if bet < position.rules.min_cents:
            raise Refusal(Reason.BET_BELOW_MINIMUM, minimum_cents=position.rules.min_cents)
        return _with(circles, circle, bet)

    return change


def unchanged(_position: Position, circles: Circles, _circle: int) -> Circles:
    return circles


def open_spot(position: Position, circles: Circles, circle: int) -> Circles:
    """An empty circle gets the minimum."""
    return circles if circles[circle] else more(position, circles, circle)


def more(position: Position, circles: Circles, circle: int) -> Circles:
    return _raised_to(circles[circle] + position.rules.min_cents, position, circles, circle)


def most(position: Position, circles: Circles, circle: int) -> Circles:
    return _raised_to(position.rules.max_cents, position, circles, circle)


def doubled(_position: Position, circles: Circles, _circle: int) -> Circles:
    return tuple(2 * bet for bet in circles)


def on_every_spot(_position: Position, circles: Circles, circle: int) -> Circles:
    return (circles[circle] or max(circles),) * SPOTS


def less(position: Position, circles: Circles, circle: int) -> Circles:
    minimum, bet = position.rules.min_cents, circles[circle]
    return _with(circles, circle, max(bet - minimum, minimum) if bet > minimum else 0)


def less_top_chip(_position: Position, circles: Circles, circle: int) -> Circles:
    if not circles[circle]:
        return circles
    smallest, _count = piles(circles[circle])[-1]
    return _with(circles, circle, circles[circle] - smallest)


def cleared(_position: Position, circles: Circles, circle: int) -> Circles:
    """This spot, or if it is empty already, all of them."""
    return _with(circles, circle, 0) if circles[circle] else (0,) * SPOTS


def _raised_to(wanted: Cents, position: Position, circles: Circles, circle: int) -> Circles:
    """As near as the limit and the bankroll allow. With no room at all, the refusal says why."""
    bet = circles[circle]
    affordable = bet + (position.bankroll - sum(circles)) // DOLLAR * DOLLAR
    nearest = min(wanted, affordable, position.rules.max_cents)
    return _with(circles, circle, nearest if nearest > bet else bet + DOLLAR)


def _with(circles: Circles, circle: int, bet: Cents) -> Circles:
    return (*circles[:circle], bet, *circles[circle + 1 :])
