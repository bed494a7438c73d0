"""Money is held in integer cents. Bets are whole dollars, so that every payout is exact."""

Cents = int

DOLLAR = 100
MAX_DOLLARS = 1_000_000_000
CHIPS = tuple(dollars * DOLLAR for dollars in (1, 5, 25, 100, 500))
