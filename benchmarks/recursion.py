"""The baseline for the odds: the obvious method, a card-by-card recursion in plain Python.

It remembers every hand of the player's and of the dealer's, so it never does a sum twice. It does
less than the engine: the dealer peeks and stands on soft 17, and a split is never split again.
"""

from functools import cache

from bj_tui.game.cards import ACE, TEN
from bj_tui.game.position import Action, Position

CARDS = range(ACE, TEN + 1)


def values(position: Position) -> dict[Action, float]:
    """Return the expected value of each move, in bets.

    As in the engine, the sums are of paybacks: the result plus 1, or 0 against a blackjack.
    """
    up = position.dealer[0].value
    blackjack_card = {ACE: TEN, TEN: ACE}.get(up)

    def weight(shoe):
        return 1 - shoe[blackjack_card] / sum(shoe) if blackjack_card else 1

    def taking(shoe, hard, ace):
        for card in CARDS:
            if shoe[card] and hard + card <= 21:
                rest = (*shoe[:card], shoe[card] - 1, *shoe[card + 1 :])
                yield shoe[card] / sum(shoe), (rest, hard + card, ace or card == ACE)

    @cache
    def stand(shoe, hard, ace):
        return _against_dealer(list(shoe), hard + 10 * (ace and hard < 12), up, blackjack_card)

    @cache
    def hit(shoe, hard, ace):
        if hard == 21 or (ace and hard == 11):
            return 0
        return sum(p * max(stand(*hand), hit(*hand)) for p, hand in taking(shoe, hard, ace))

    def double(shoe, hard, ace):
        return 2 * sum(p * stand(*hand) for p, hand in taking(shoe, hard, ace)) - weight(shoe)

    cards, shoe = [card.value for card in position.hand.cards], (0, *position.unseen)
    moves = {Action.STAND: stand, Action.HIT: hit, Action.DOUBLE: double}
    paybacks = {action: move(shoe, sum(cards), ACE in cards) for action, move in moves.items()}
    if position.hand.is_pair:
        hands = taking(shoe, cards[0], ACE in cards)
        one_hand = sum(p * max(move(*hand) for move in moves.values()) for p, hand in hands)
        paybacks[Action.SPLIT] = 2 * one_hand - weight(shoe)
    return {action: payback / weight(shoe) - 1 for action, payback in paybacks.items()}


def _against_dealer(shoe: list[int], mine: int, up: int, blackjack_card: int | None) -> float:
    """Return the expected payback of standing on the total `mine`."""
    paid = [2 if total > 21 or total < mine else int(total == mine) for total in range(27)]
    known: dict[int, float] = {}  # by the cards drawn, four bits to a value

    def draw(hard, ace, left, drawn, barred=None):
        total = 0.0
        for card in CARDS:
            count = shoe[card]
            if not count or card == barred:
                continue
            now, has_ace = hard + card, ace or card == ACE
            points = now + 10 if has_ace and now < 12 else now
            if points >= 17:
                total += count * paid[points]
                continue
            key = drawn + (1 << 4 * card)
            if key not in known:
                shoe[card] = count - 1
                known[key] = draw(now, has_ace, left - 1, key)
                shoe[card] = count
            total += count * known[key]
        return total / left

    return draw(up, up == ACE, sum(shoe), 0, blackjack_card)
