"""Finding where the money or the shoe may run out, which makes the odds approximate.

The shoe is measured in *pips*: the sum of its cards' values, with an ace as 1. The pips that a hand
can take have a much tighter bound than the number of its cards.
"""

from bj_tui.game.cards import ACE, TEN, Counts
from bj_tui.game.hand import Hand
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import after_declining_surrender

_MOST_PIPS = 20 + TEN  # in one hand


def is_exact(position: Position) -> bool:
    """Return whether `valuation.evaluate` gives exact values for this position."""
    if position.phase is Phase.INSURANCE and position.hole_down:
        return any(position.unseen)  # the card that settles it is already dealt
    return not (
        hand_may_empty_shoe(position)
        or _round_may_empty_shoe(position)
        or _may_afford_only_some_doubles(position)
        or _insurance_may_leave_too_little(position)
    )


def hand_may_empty_shoe(position: Position) -> bool:
    """Return whether the active hand (or one split from it) and the dealer can empty the shoe."""
    room = 21 - hard_total(position.hand)
    if may_split(position):
        value = position.hand.cards[0].value
        resplit_cards = 2 * resplits_allowed(position.rules, value, 2)
        room += value * (1 + min(resplit_cards, position.unseen[value - 1]))
    return _pips(position.unseen) <= room + _dealers_room(position)


def may_split(position: Position) -> bool:
    """Return whether the active hand may split, now or after declining early surrender."""
    return not after_declining_surrender(position).objection(Action.SPLIT)


def may_yet_insure(position: Position) -> bool:
    """Return whether the hand will be offered insurance if it declines early surrender."""
    hand, is_early = position.hand, position.phase is Phase.SURRENDER
    return is_early and position.dealer[0].value == ACE and position.covers(hand, hand.bet // 2)


def resplits_allowed(rules: Rules, value: int, hands: int) -> int:
    """Return how many more splits the rules allow a seat that already has this many hands."""
    return rules.max_hands - hands if value != ACE or rules.resplit_aces else 0


def affordable_resplits(position: Position) -> int:
    """Return how many more splits are legal and affordable after this one."""
    value = position.hand.cards[0].value
    most = resplits_allowed(position.rules, value, position.hands_in_seat + 1)
    return max(count for count in range(most + 1) if _covers(position, 1 + count))


def rules_after_split(position: Position) -> Rules:
    """Return the rules for the split hands, with no doubling if the split takes the last bet."""
    return position.rules if _covers(position, 2) else position.rules.but(double_after_split=False)


def waiting_hands(position: Position) -> int:
    """Return how many hands of an earlier split still wait for their second card."""
    return sum(len(hand.cards) == 1 for hand in position.hands)


def hard_total(hand: Hand) -> int:
    """Return the hand's total with every ace as 1."""
    return sum(card.value for card in hand.cards)


def _covers(position: Position, bets: int) -> bool:
    return position.covers(position.hand, bets * position.hand.bet)


def _may_afford_only_some_doubles(position: Position) -> bool:
    """Return whether the bankroll covers some doubles after a split, but not all possible ones."""
    rules = position.rules
    if not may_split(position) or not rules.double_after_split:
        return False
    if position.hand.cards[0].value == ACE and not rules.hit_split_aces:
        return False
    splits, waiting = 1 + affordable_resplits(position), waiting_hands(position)
    hands = 1 + waiting + splits
    return not _covers(position, splits + hands) and (waiting > 0 or _covers(position, 2))


def _insurance_may_leave_too_little(position: Position) -> bool:
    """Return whether insurance is worth taking, with money that a double or split may need."""
    pays = 3 * position.unseen[TEN - 1] > sum(position.unseen)
    most_bets = 2 * position.rules.max_hands if position.hand.is_pair else 2
    return pays and may_yet_insure(position) and not _covers(position, most_bets)


def _round_may_empty_shoe(position: Position) -> bool:
    """Return whether the hands still to be played and the dealer can empty the shoe."""
    to_play = position.hands[position.active if position.phase is Phase.PLAYING else 0 :]
    to_play = tuple(hand for hand in to_play if not hand.stands_by_itself(position.rules))
    room = sum(_MOST_PIPS - hard_total(hand) for hand in to_play)
    for seat in {hand.seat for hand in to_play if hand.is_pair or len(hand.cards) == 1}:
        more_hands = position.rules.max_hands - sum(hand.seat == seat for hand in position.hands)
        room += more_hands * _MOST_PIPS
    return _pips(position.unseen) <= room + _dealers_room(position)


def _dealers_room(position: Position) -> int:
    """Return the most pips that the dealer can hold while someone still needs a card."""
    return max(16 - position.dealer[0].value, TEN - 1)


def _pips(cards: Counts) -> int:
    return sum(value * count for value, count in enumerate(cards, start=ACE))
