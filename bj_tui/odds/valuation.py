"""What each open move is worth, from what the player can see."""

from dataclasses import replace

import numpy as np

from bj_tui.game.hand import Hand
from bj_tui.game.position import Action, Phase, Position
from bj_tui.odds import limits
from bj_tui.odds.dealer import DealerOdds
from bj_tui.odds.drawing import Floats
from bj_tui.odds.hands import START, Hands
from bj_tui.odds.last_cards import LastCards, draws
from bj_tui.odds.splits import Split
from bj_tui.odds.values import DEALER_ENDS, DEALER_TOTALS, Valuation


def evaluate(position: Position) -> Valuation:
    """Value the pending decision. Any thread may call this."""
    dealer = _dealer_of(position)
    last_cards = LastCards(position, dealer) if limits.hand_may_empty_shoe(position) else None
    ends = _after_peek((last_cards or dealer).ends(position.unseen), dealer)
    if position.phase is Phase.INSURANCE:
        ev = {Action.INSURE: (3 * ends["blackjack"] - 1) / 2, Action.DECLINE: 0.0}
    else:
        ev = last_cards.ev() if last_cards else _ev(position, dealer)
    win, push = _standing(position.hand, ends)
    return Valuation(
        ev={action: ev[action] for action in position.actions},
        exact=limits.is_exact(position),
        bust=_bust(position, dealer),
        dealer=ends,
        win=win,
        push=push,
    )


def _dealer_of(position: Position) -> DealerOdds:
    peeked = position.hole_down and position.phase is Phase.PLAYING
    dealer = DealerOdds(position.dealer[0].value, position.rules.dealer_hits_soft_17, peeked)
    if not dealer.weight(np.array([position.unseen]))[0]:
        return replace(dealer, peeked=False)  # made-up cards, of which none would pass the peek
    return dealer


def _ev(position: Position, dealer: DealerOdds) -> dict[Action, float]:
    values = [card.value for card in position.hand.cards]
    if position.objection(Action.SPLIT):
        return Hands(dealer, values, position.unseen).ev(START)
    value = values[0]
    before_second_card = tuple(n + (at == value - 1) for at, n in enumerate(position.unseen))
    hands = Hands(dealer, [value], before_second_card)
    split = Split(limits.rules_after_split(position), hands, START, value)
    waiting, resplits = limits.waiting_hands(position), limits.resplits(position)
    # Hands that wait from an earlier split may need the place and the bet that this one takes.
    gain = split.best_ev(waiting + 2, resplits) - split.best_ev(waiting, resplits + 1)
    return hands.ev(hands.after[START, value - 1]) | {Action.SPLIT: gain}


def _after_peek(ends: Floats, dealer: DealerOdds) -> dict[str, float]:
    if dealer.peeked:
        ends[-1] = 0
    return dict(zip(DEALER_ENDS, (ends / ends.sum()).tolist(), strict=True))


def _standing(hand: Hand, ends: dict[str, float]) -> tuple[float, float]:
    """The chances of a win and of a push."""
    if hand.is_blackjack:
        return 1 - ends["blackjack"], ends["blackjack"]
    points = hand.total.points
    beaten = sum(ends[str(total)] for total in DEALER_TOTALS if total < points)
    return ends["bust"] + beaten, ends.get(str(points), 0.0)


def _bust(position: Position, dealer: DealerOdds) -> float:
    values, chances, rests = zip(*draws(position, position.unseen, position.hole_down), strict=True)
    weighted = dealer.weight(np.array(rests)) * chances
    busts = np.array(values) > 21 - limits.hard_total(position.hand)
    return float(np.average(busts, weights=weighted))
