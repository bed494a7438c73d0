"""The expected value of each legal move, computed from what the player can see."""

from dataclasses import replace

import numpy as np

from bj_tui.game.hand import Hand
from bj_tui.game.position import Action, Phase, Position
from bj_tui.odds import limits
from bj_tui.odds.chart import after_declining_surrender
from bj_tui.odds.dealer import BlackjackEffect, DealerOdds
from bj_tui.odds.drawing import Floats
from bj_tui.odds.hands import START, HandValues
from bj_tui.odds.short_shoe import ShortShoeOdds, draws
from bj_tui.odds.splits import SplitValues
from bj_tui.odds.values import DEALER_ENDS, DEALER_TOTALS, Valuation


def evaluate(position: Position) -> Valuation:
    """Return the odds of the pending decision. Any thread may call this."""
    dealer = _dealer_odds(position)
    short_shoe = ShortShoeOdds(position, dealer) if limits.hand_may_empty_shoe(position) else None
    ends = _after_peek((short_shoe or dealer).ends(position.unseen), dealer)
    if position.phase is Phase.INSURANCE:
        ev = {Action.INSURE: _insurance(ends), Action.DECLINE: 0.0}
    else:
        ev = (short_shoe.ev() if short_shoe else _ev(position, dealer)) | {Action.SURRENDER: -0.5}
    if position.phase is Phase.SURRENDER:
        ev[Action.DECLINE] = max(
            ev[action] for action in after_declining_surrender(position).actions
        )
        if limits.may_yet_insure(position):  # a surrender would give up that chance
            ev[Action.DECLINE] += max(_insurance(ends), 0)
    win, push = _standing(position.hand, ends)
    return Valuation(
        ev={action: ev[action] for action in position.actions},
        exact=limits.is_exact(position),
        bust=_bust(position, dealer),
        dealer=ends,
        win=win,
        push=push,
    )


def _dealer_odds(position: Position) -> DealerOdds:
    up, hits_soft_17 = position.dealer[0].value, position.rules.dealer_hits_soft_17
    dealer = DealerOdds(up, hits_soft_17, _blackjack_effect(position))
    if dealer.peeked and not dealer.weight(np.array([position.unseen]))[0]:
        # Every unseen card makes a blackjack. Only a made-up position gets past such a peek.
        return replace(dealer, blackjack=BlackjackEffect.TAKES_ALL)
    return dealer


def _blackjack_effect(position: Position) -> BlackjackEffect:
    if position.hole_down:
        return (
            BlackjackEffect.RULED_OUT
            if position.phase is Phase.PLAYING
            else BlackjackEffect.TAKES_ONE_BET
        )
    if not position.rules.original_bets_only:
        return BlackjackEffect.TAKES_ALL
    is_later = any(hand.seat == position.hand.seat for hand in position.hands[: position.active])
    return BlackjackEffect.TAKES_NOTHING if is_later else BlackjackEffect.TAKES_ONE_BET


def _insurance(ends: dict[str, float]) -> float:
    """Return the expected value of insurance, in main bets."""
    return (3 * ends["blackjack"] - 1) / 2


def _ev(position: Position, dealer: DealerOdds) -> dict[Action, float]:
    weight = float(dealer.weight(np.array([position.unseen]))[0])
    paybacks = _paybacks(position, dealer).items()
    return {move: dealer.ev(dealer.result(paid, weight), weight) for move, paid in paybacks}


def _paybacks(position: Position, dealer: DealerOdds) -> dict[Action, float]:
    """Return the paybacks of standing, hitting, doubling and any legal split."""
    values, charlie = [card.value for card in position.hand.cards], position.rules.charlie
    if not limits.may_split(position):
        return HandValues(dealer, values, position.unseen, charlie).paybacks(START)
    value = values[0]
    before_second_card = tuple(n + (at == value - 1) for at, n in enumerate(position.unseen))
    hands = HandValues(dealer, [value], before_second_card, charlie)
    split = SplitValues(limits.rules_after_split(position), hands, START, value)
    waiting, resplits = limits.waiting_hands(position), limits.affordable_resplits(position)
    # This split uses up one resplit and one bet, which hands from an earlier split might need.
    gain = split.best_result(waiting + 2, resplits) - split.best_result(waiting, resplits + 1)
    pair = hands.after[START, value - 1]
    return hands.paybacks(pair) | {Action.SPLIT: gain + float(hands.weight[pair])}


def _after_peek(ends: Floats, dealer: DealerOdds) -> dict[str, float]:
    """Return the chances of DEALER_ENDS by name, without a blackjack if the dealer has peeked."""
    if dealer.peeked:
        ends = np.append(ends[:-1], 0)
    return dict(zip(DEALER_ENDS, (ends / ends.sum()).tolist(), strict=True))


def _standing(hand: Hand, ends: dict[str, float]) -> tuple[float, float]:
    """Return the chances of a win and of a push if the hand stands."""
    if hand.is_blackjack:
        return 1 - ends["blackjack"], ends["blackjack"]
    points = hand.total.points
    beaten = sum(ends[str(total)] for total in DEALER_TOTALS if total < points)
    return ends["bust"] + beaten, ends.get(str(points), 0.0)


def _bust(position: Position, dealer: DealerOdds) -> float:
    """Return the chance that one more card busts the active hand."""
    values, chances, rests = zip(*draws(position, position.unseen, position.hole_down), strict=True)
    weighted = dealer.weight(np.array(rests)) * chances if dealer.peeked else chances
    busts = np.array(values) > 21 - limits.hard_total(position.hand)
    return float(np.average(busts, weights=weighted))
