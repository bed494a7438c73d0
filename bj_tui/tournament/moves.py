"""The chance of finishing first after each move of a tournament's last round.

Given the end of the dealer's hand, the players' results are taken to be independent. So the others
reduce to one table: the chance of finishing first for each net of the player's own, by end.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from bj_tui.game.cards import ACE
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.tournament import Scoreboard
from bj_tui.odds.chart import Chart
from bj_tui.odds.drawing import Floats, Ints
from bj_tui.odds.values import DEALER_ENDS, TIE, best_of
from bj_tui.tournament.advice import MoveAdvice, MoveReason
from bj_tui.tournament.by_chart import NO_HANDS, ChartPlayer
from bj_tui.tournament.first_place import share_of_first
from bj_tui.tournament.hands import (
    CARDS,
    DEALER_BLACKJACK,
    DEALER_HANDS,
    DOUBLED,
    IS_DOUBLED,
    NATURAL,
    ONE_BET,
    SURRENDERED,
    Holding,
    dealer_ends,
    frequencies,
    holding_of,
    moves_on_two_cards,
    payouts,
    values_of,
)

_MOST = 8 * ONE_BET  # that a seat can win or lose: four hands, all doubled
_NETS = np.arange(-_MOST, _MOST + 1)
_ENDS = np.arange(len(DEALER_ENDS))


def advise_move(position: Position, chart: Chart) -> MoveAdvice:
    """Return the last-round move for the active hand that is most likely to finish first."""
    assert position.hand.owner is not None
    race = _Race(position.seen_by(position.hand.owner), chart)
    chances = {action: min(each, 1.0) for action, each in race.chances().items()}  # by rounding
    by_chart = chart.play(position)
    best = by_chart if chances[by_chart] > max(chances.values()) - TIE else best_of(chances)
    is_level = chances[best] - min(chances.values()) < TIE
    reason = MoveReason.NO_DIFFERENCE if is_level else race.reason_for(best)
    return MoveAdvice(position, best, chances, reason)


def raises_win_chance(
    position: Position, scoreboard: Scoreboard, action: Action, chart: Chart
) -> bool:
    """Return whether this is the last round, and the move wins more often than the chart's.

    The advised move counts even if it is the chart's own, which another standard may not share.
    """
    if not scoreboard.is_last_round:
        return False
    advice = advise_move(position, chart)
    gain = advice.win_chance[action] - advice.win_chance[chart.play(position)]
    return action is advice.best or gain > TIE


class _Race:
    """The viewer, whose turn it is, against everyone else, who follow the chart from here on."""

    def __init__(self, position: Position, chart: Chart) -> None:
        assert position.active is not None
        self._position, self._active, self._owner = position, position.active, position.viewer
        rules, self._up = position.rules, position.dealer[0].value
        self._draws = frequencies(position.unseen)
        has_peeked = position.phase is Phase.PLAYING and rules.peeks_under(self._up)
        self._ends = dealer_ends(rules, self._up, self._draws, has_peeked=has_peeked)
        self._chart_player = ChartPlayer(rules, chart, self._up, self._draws)
        owners = {hand.owner for hand in position.hands if hand.owner is not None}
        self._rivals = [self._final_chips(owner) for owner in owners - {self._owner}]

    def chances(self) -> dict[Action, float]:
        """Return the chance of finishing first after each legal move."""
        position = self._position
        if position.phase is Phase.PLAYING:
            play = self._best_play(insures=False)
            return {action: play.chance_after(action) for action in position.actions}
        if position.phase is Phase.INSURANCE:
            return {
                Action.INSURE: self._chance_after_the_peek(insures=True),
                Action.DECLINE: self._chance_after_the_peek(insures=False),
            }
        hand = position.hand
        may_insure = self._up == ACE and position.covers(hand, hand.bet // 2)
        return {
            Action.SURRENDER: self._best_play(insures=False).chance_after(Action.SURRENDER),
            Action.DECLINE: max(
                self._chance_after_the_peek(insures=each) for each in {False, may_insure}
            ),
        }

    def reason_for(self, best: Action) -> MoveReason:
        """Return what can be said of the best move. Nothing simple is true of a split hand."""
        position = self._position
        if position.phase is not Phase.PLAYING or position.hand.from_split:
            return MoveReason.BEST_CHANCE
        shares = self._shares(insures=False)
        more = 4 if best is Action.SPLIT else 2  # a split may be doubled, or split again
        lost_two, lost, won, won_more = shares[_MOST + ONE_BET * np.array([-2, -1, 1, more])]
        if best is Action.STAND:
            finish = holding_of(*values_of(position.hand), charlie=position.rules.charlie).finish
            beats_dealer = payouts(position.rules, is_first_in_seat=True)[finish] > 0
            if (self._ends - won)[beats_dealer].sum() < TIE:
                return MoveReason.WIN_IS_ENOUGH
        if best in (Action.DOUBLE, Action.SPLIT):
            if (won_more - won).sum() > TIE:
                return MoveReason.NEEDS_MORE
            if (lost - lost_two).sum() < TIE:
                return MoveReason.NOTHING_TO_LOSE
        return MoveReason.BEST_CHANCE

    def _chance_after_the_peek(self, *, insures: bool) -> float:
        """Return the chance of the best play, after this answer to any offer of insurance."""
        return self._best_play(insures=insures).chance_of_best_move()

    def _best_play(self, *, insures: bool) -> "_BestPlay":
        position, hand = self._position, self._position.hand
        bankrolls = list(position.bankrolls)
        bankrolls[self._owner] -= hand.bet // 2 * insures
        playing = replace(position, phase=Phase.PLAYING, bankrolls=tuple(bankrolls))
        return _BestPlay(playing, self._draws, self._shares(insures=insures))

    def _shares(self, *, insures: bool) -> Floats:
        """Return, for each of `_NETS` on the open hands, the chance of each end and first place."""
        bet = self._position.hand.bet
        chips = self._settled_chips(self._owner) + _NETS[:, None] * bet // ONE_BET
        if insures:
            chips += bet // 2 * np.where(_ENDS == DEALER_BLACKJACK, 2, -1)
        own = chips[:, None]
        return self._ends * share_of_first(
            (((theirs < own) * chances).sum(axis=1), ((theirs == own) * chances).sum(axis=1))
            for theirs, chances in self._rivals
        )

    def _final_chips(self, owner: int) -> tuple[Ints, Floats]:
        """Return the chips that a rival may end with, and the chance of each, both by end."""
        position, results, bet = self._position, NO_HANDS, 0
        for index, hand in enumerate(position.hands):
            # A rival who has yet to play has not split either, so this is their only hand.
            if hand.owner == owner and self._is_open(index):
                first, second = values_of(hand)
                bet, spare = hand.bet, position.bankrolls[owner] // hand.bet
                may_surrender = self._may_still_surrender(index)
                results = self._chart_player.results(
                    first, second, spare, may_surrender=may_surrender
                )
        nets = np.array(list(results))[:, None] * bet // ONE_BET
        return self._settled_chips(owner) + nets, np.array(list(results.values()))

    def _settled_chips(self, owner: int) -> Ints:
        """Return, by end, an entrant's final chips if each of their open hands were a push."""
        position = self._position
        own = [(index, hand) for index, hand in enumerate(position.hands) if hand.owner == owner]
        chips = np.full(len(_ENDS), position.bankrolls[owner], dtype=np.int64)
        for index, hand in own:
            for end, dealer in enumerate(DEALER_HANDS):
                paid = hand.settled(dealer, position.rules, is_first_in_seat=index == own[0][0])
                net = paid.insurance_net if self._is_open(index) else paid.whole_net
                chips[end] += hand.stake + net
        return chips

    def _is_open(self, index: int) -> bool:
        """Return whether a hand has yet to be played."""
        position = self._position
        has_had_its_turn = position.phase is Phase.PLAYING and index < self._active
        return not has_had_its_turn and not position.hands[index].is_decided(position.rules)

    def _may_still_surrender(self, index: int) -> bool:
        position, rules = self._position, self._position.rules
        if rules.asks_surrender_before_peek(self._up):
            return position.phase is Phase.SURRENDER and index > self._active
        return rules.allows_surrender_against(self._up)


class _BestPlay:
    """Plays the open hands of the active seat in the way most likely to finish first.

    A hand of a split should be played according to how the earlier ones finished. So each chance
    here is an array with an axis of finishes for every earlier open hand, the latest first.
    """

    def __init__(self, position: Position, draws: Floats, shares: Floats) -> None:
        self._position, self._rules = position, position.rules
        self._draws, self._shares = draws, shares
        hand = position.hand
        self._spare = position.bankroll // hand.bet
        self._open = sum(each.seat == hand.seat for each in position.hands[position.active :])
        self._finished = position.hands_in_seat - self._open
        self._next_hand, self._hit = cache(self._deal_next_hand), cache(self._after_hitting)

    def chance_after(self, action: Action) -> float:
        """Return the chance of finishing first after this move on the active hand."""
        if action is Action.SURRENDER:
            nets = payouts(self._rules, is_first_in_seat=True)[SURRENDERED]
            return float(self._shares[_MOST + nets, _ENDS].sum())
        holding = holding_of(*values_of(self._position.hand), charlie=self._rules.charlie)
        return float(self._after(action, holding, 0, self._open))

    def chance_of_best_move(self) -> float:
        """Return the chance of finishing first, with a hand that may be a blackjack."""
        if self._position.hand.is_blackjack:  # it is settled already, so it adds nothing
            return float(self._shares[_MOST].sum())
        return max(map(self.chance_after, self._position.actions))

    def _after(self, action: Action, holding: Holding, played: int, hands: int) -> Floats:
        """Return the chances after a move, when `played` of the open `hands` came before it."""
        if action is Action.SPLIT:
            return self._next_hand(played, hands + 1)
        if action is Action.HIT:
            return self._hit(holding, played, hands)
        by_finish = self._next_hand(played + 1, hands)
        if action is Action.STAND:
            return by_finish[holding.finish, ...]
        return self._mean([by_finish[DOUBLED + each.finish] for each in holding.after_a_card])

    def _after_hitting(self, holding: Holding, played: int, hands: int) -> Floats:
        by_finish = self._next_hand(played + 1, hands)
        return self._mean(
            [
                by_finish[each.finish]
                if each.stands_by_itself
                else np.maximum(by_finish[each.finish], self._hit(each, played, hands))
                for each in holding.after_a_card
            ]
        )

    def _deal_next_hand(self, played: int, hands: int) -> Floats:
        """Return the chances once `played` of the open `hands` are finished."""
        if played == hands:
            return self._showdown(hands)
        rules, card = self._rules, self._position.hand.cards[0].value
        can_stake, by_card = hands - self._open < self._spare, []
        for second in CARDS:
            holding = holding_of(card, second, charlie=rules.charlie)
            moves = moves_on_two_cards(
                rules, card, second, hands_in_seat=self._finished + hands, can_stake=can_stake
            )
            by_card.append(np.max([self._after(m, holding, played, hands) for m in moves], axis=0))
        return self._mean(by_card)

    def _showdown(self, hands: int) -> Floats:
        """Return the chance for every way in which the open hands may finish."""
        nets = np.zeros(len(_ENDS), dtype=np.intp)
        staked = np.array(hands - self._open)
        for earlier in range(self._finished, self._finished + hands):
            paid = payouts(self._rules, is_first_in_seat=earlier == 0)[:NATURAL]
            nets = np.array([each + nets for each in paid])
            staked = np.add.outer(IS_DOUBLED[:NATURAL], staked)
        chances = sum(self._shares[:, end].take(_MOST + nets[..., end]) for end in _ENDS)
        # A move that the seat cannot afford leads only to -1, and so is never chosen.
        return np.where(staked <= self._spare, chances, -1.0)

    def _mean(self, by_card: list[Floats]) -> Floats:
        return np.einsum("i,i...->...", self._draws, by_card)  # type: ignore[no-any-return]
