"""Everything that a player can see, and the one place that decides which moves are legal."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bj_tui.game.cards import Card, Counts
from bj_tui.game.hand import Hand
from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.refusal import Reason, Refusal


class Phase(StrEnum):
    """The stage that a round has reached. Between rounds it is BETTING."""

    BETTING = auto()
    SURRENDER = auto()  # early surrender is offered, before the peek
    INSURANCE = auto()
    PLAYING = auto()


class Action(StrEnum):
    """A player's move, or an answer to the offer of insurance or early surrender."""

    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()
    INSURE = auto()
    DECLINE = auto()


INSURANCE_ACTIONS = (Action.INSURE, Action.DECLINE)
PLAY_ACTIONS = tuple(action for action in Action if action not in INSURANCE_ACTIONS)

QUESTIONS = {Phase.SURRENDER: Action.SURRENDER, Phase.INSURANCE: Action.INSURE}
"""The phases that ask each seat a question, and the action that says yes. DECLINE says no."""


@dataclass(frozen=True, slots=True)
class Position:
    """The state of a round, as the players see it.

    It holds neither the hole card nor the order of the shoe, so code that is given a position
    cannot leak them.
    """

    rules: Rules
    bankrolls: tuple[Cents, ...]  # by owner, without the money that is on the table
    unseen: Counts  # the cards in the shoe, and the hole card
    phase: Phase = Phase.BETTING
    hands: tuple[Hand, ...] = ()  # kept after a round, until the next deal
    dealer: tuple[Card, ...] = ()  # the face-up cards
    hole_down: bool = False
    active: int | None = None  # the index of the hand whose turn it is
    viewer: int = 0  # the owner whose hands and bankroll the "own" properties give
    names: tuple[str, ...] = ()  # by owner, at a shared table

    def seen_by(self, owner: int) -> "Position":
        """Return the same position with another person as the viewer."""
        return replace(self, viewer=owner)

    def owns(self, hand: Hand) -> bool:
        """Return whether the hand is the viewer's."""
        return hand.owner == self.viewer

    @property
    def bankroll(self) -> Cents:
        """The viewer's money that is not on the table."""
        return self.bankrolls[self.viewer]

    def covers(self, hand: Hand, stake: Cents) -> bool:
        """Return whether the hand's owner can afford `stake` more. A computer always can."""
        return hand.owner is None or self.bankrolls[hand.owner] >= stake

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is. There must be one."""
        assert self.active is not None
        return self.hands[self.active]

    def as_answer(self, action: Action) -> Action:
        """Turn INSURE into "yes" to the pending question, which may be early surrender."""
        return QUESTIONS.get(self.phase, action) if action is Action.INSURE else action

    @property
    def is_own_turn(self) -> bool:
        """Whether one of the viewer's hands must decide."""
        return self.active is not None and self.owns(self.hand)

    @property
    def own_hands(self) -> tuple[Hand, ...]:
        """The viewer's hands, from the left."""
        return tuple(filter(self.owns, self.hands))

    @property
    def hands_in_seat(self) -> int:
        """How many hands the active seat holds. It is more than 1 after a split."""
        return sum(hand.seat == self.hand.seat for hand in self.hands)

    @property
    def cards_left(self) -> int:
        """How many cards are in the shoe."""
        return sum(self.unseen) - (1 if self.hole_down else 0)

    @property
    def staked(self) -> Cents:
        """The viewer's money on the table. It is 0 between rounds."""
        if self.phase is Phase.BETTING:
            return 0
        return sum(hand.stake for hand in self.own_hands)

    @property
    def net(self) -> Cents | None:
        """What the viewer won or lost in the round, or None until it is over."""
        if self.phase is not Phase.BETTING or not self.hands:
            return None
        return sum(hand.whole_net for hand in self.own_hands)

    @property
    def is_watched(self) -> bool:
        """Whether the round on the table, in play or finished, has no hand of the viewer's."""
        return bool(self.hands) and not self.own_hands

    @property
    def is_broke(self) -> bool:
        """Whether the round is over and the viewer cannot afford the minimum bet."""
        return self.phase is Phase.BETTING and self.bankroll < self.rules.min_cents

    @property
    def offers_even_money(self) -> bool:
        """Whether insurance is being offered to a blackjack at a 3:2 table."""
        asking = self.phase is Phase.INSURANCE
        return asking and self.hand.is_blackjack and self.rules.blackjack_pays == "3:2"

    @property
    def actions(self) -> tuple[Action, ...]:
        """The moves that are legal now."""
        return tuple(action for action in Action if not self.objection(action))

    def spot_of(self, hand: Hand) -> int:
        """Return which of the viewer's spots holds this hand, counting from 1."""
        return len({own.seat for own in self.own_hands if own.seat <= hand.seat})

    def objection(self, action: Action) -> Reason | None:
        """Return the reason why this move is not legal now, or None if it is legal."""
        if self.active is None:
            return Reason.NO_HAND_IN_PLAY
        if self.phase is Phase.INSURANCE:
            return None if action in INSURANCE_ACTIONS else Reason.INSURANCE_PENDING
        if self.phase is Phase.SURRENDER:
            is_answer = action in (Action.SURRENDER, Action.DECLINE)
            return None if is_answer else Reason.SURRENDER_PENDING
        return next((reason for applies, reason in self._obstacles(action) if applies), None)

    def check(self, action: Action) -> None:
        """Refuse the move if it is not legal now."""
        if reason := self.objection(action):
            raise Refusal(reason, double_on=self.rules.double_on, max_hands=self.rules.max_hands)

    def _obstacles(self, action: Action) -> list[tuple[bool, Reason]]:
        """List what could forbid a move, as (applies, reason), the most helpful reason first."""
        hand, rules = self.hand, self.rules
        one_card = hand.is_split_ace and not rules.hit_split_aces, Reason.SPLIT_ACES_TAKE_ONE_CARD
        short = not self.covers(hand, hand.bet), Reason.CANNOT_AFFORD
        match action:
            case Action.STAND:
                return []
            case Action.HIT:
                return [one_card]
            case Action.DOUBLE:
                return [
                    one_card,
                    (len(hand.cards) != 2, Reason.DOUBLE_NEEDS_TWO_CARDS),
                    (
                        hand.from_split and not rules.double_after_split,
                        Reason.NO_DOUBLE_AFTER_SPLIT,
                    ),
                    (not rules.may_double_on(hand.total.points), Reason.DOUBLE_TOTAL_NOT_ALLOWED),
                    short,
                ]
            case Action.SPLIT:
                return [
                    (not hand.is_pair, Reason.NOT_A_PAIR),
                    (hand.is_split_ace and not rules.resplit_aces, Reason.NO_RESPLIT_OF_ACES),
                    (self.hands_in_seat >= rules.max_hands, Reason.TOO_MANY_HANDS),
                    short,
                ]
            case Action.SURRENDER:
                up = self.dealer[0].value
                return [
                    (rules.surrender == "none", Reason.NO_SURRENDER),
                    (not rules.allows_surrender_against(up), Reason.NO_SURRENDER_AGAINST_ACE),
                    (rules.asks_surrender_before_peek(up), Reason.SURRENDER_WAS_DECLINED),
                    (hand.from_split or len(hand.cards) != 2, Reason.SURRENDER_TOO_LATE),
                ]
            case Action.INSURE | Action.DECLINE:
                return [(True, Reason.INSURANCE_NOT_OFFERED)]
