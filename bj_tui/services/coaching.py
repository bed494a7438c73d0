"""Coaching for both fronts: advice, grading a move, remarks on a bet, and the count."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from bj_tui.game.bets import affordable_circles
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.game.tournament import BettingTurn
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.strategy import Strategy
from bj_tui.services.view import TournamentState, View
from bj_tui.settings import Settings
from bj_tui.storage.round_records import CountCheck
from bj_tui.training.checks import Asked, correct_answer
from bj_tui.training.counting import SYSTEMS, Count
from bj_tui.training.ramp import Ramp, is_off_ramp

if TYPE_CHECKING:  # the first frame needs none of these
    from bj_tui.tournament.advice import LastRoundAdvice
    from bj_tui.tournament.bets import BetOdds
    from bj_tui.training.grading import Advice, Judge, Mistake, OffIndex

_UNAIDED = {"coach": False, "count": False, "count_checks": False, "standard": "basic"}


class Grade(NamedTuple):
    """The coach's verdict on a move. It was the right move if both parts are None."""

    mistake: "Mistake | None"
    off_index: "OffIndex | None"  # it was not the counter's index play, but cost nothing


def is_last_round_turn(view: View) -> bool:
    """Return whether the viewer must now bet or move in the last round of a tournament."""
    tournament = view.tournament
    if tournament is None or not tournament.scoreboard.is_last_round:
        return False
    return view.position.is_own_turn or tournament.is_own_turn_to_bet


class Coaching:
    """Gives advice and grades by one table's settings. The daily challenge gets no help."""

    def __init__(self, strategy: Strategy, settings: Settings, *, is_daily: bool = False) -> None:
        self._strategy, self.gives_help = strategy, not is_daily
        self.settings = settings.but(_UNAIDED) if is_daily else settings
        self._bet_odds = lru_cache(maxsize=1)(self._work_out_bet_odds)  # asked again for each chip

    def advise(self, position: Position) -> "Advice":
        """Return the best move for the player's decision, with the figures behind it."""
        self._check_help_is_allowed()
        if not position.is_own_turn:
            reason = Reason.NO_HAND_IN_PLAY if position.active is None else Reason.NOT_YOUR_TURN
            raise Refusal(reason)
        return self._judge(position).advise(position)

    def advise_last_round(self, view: View) -> "LastRoundAdvice":
        """Return the bet or move most likely to finish first, where `is_last_round_turn` holds.

        It reads only the view, so it may be called from any thread.
        """
        from bj_tui.tournament.moves import advise_move  # noqa: PLC0415 - NumPy

        assert view.tournament
        position = view.position
        if position.is_own_turn:
            return advise_move(position, self._strategy.chart(position.rules))
        return self._bet_odds(view.tournament.betting_turn(position)).advice(sum(view.circles))

    def move_to_grade(self, before: View, views: Sequence[View]) -> Action | None:
        """Return the player's own move that led from `before` to `views`, if the coach is on."""
        first = views[0]
        is_own_move = before.position.is_own_turn and not first.by_house
        return first.event.action if self.settings.coach and is_own_move and first.event else None

    def grade(
        self, position: Position, action: Action, tournament: TournamentState | None = None
    ) -> Grade:
        """Judge a move by the player's standard.

        In a tournament's last round, a move that raises the chance of winning is never a mistake.
        """
        judge = self._judge(position)
        if tournament:
            from bj_tui.tournament.moves import raises_win_chance  # noqa: PLC0415 - NumPy

            if raises_win_chance(position, tournament.scoreboard, action, judge.chart):
                return Grade(None, None)
        return Grade(judge.mistake(position, action), judge.off_index(position, action))

    def count(self, position: Position) -> Count:
        """Return the count in the system that the player keeps."""
        self._check_help_is_allowed()
        return SYSTEMS[self.settings.count_system].count(position)

    def check_count(self, asked: Asked, answer: float, position: Position) -> CountCheck:
        """Compare the answer to a count check with the position at which it was asked."""
        system = self.settings.count_system
        truth = correct_answer(asked, SYSTEMS[system], position)
        return CountCheck(asked=asked, system=system, answer=answer, truth=truth)

    def ramp_bet(self, position: Position) -> Cents | None:
        """Return the bet that the player's ramp calls for, or None if they are not held to one."""
        if self.settings.judging_system is None:
            return None
        return self._bet_at(SYSTEMS[self.settings.judging_system].reading(position), position)

    def other_ramp_bets(self, position: Position) -> tuple[Cents, ...]:
        """Return any other bet that the ramp calls for when the decks are judged to a half."""
        if self.settings.judging_system is None:
            return ()
        counts = SYSTEMS[self.settings.judging_system].careful_readings(position)
        bets = {self._bet_at(count, position) for count in counts}
        return tuple(sorted(bet for bet in bets if bet != self.ramp_bet(position)))

    def advised_bet(self, position: Position) -> Cents | None:
        """Return the ramp's bet, if the coach speaks before the player acts."""
        return self.ramp_bet(position) if self.settings.advises else None

    def ramp_has_risen(self, position: Position) -> bool:
        """Return whether the ramp calls for more than its lowest bet."""
        return (self.ramp_bet(position) or 0) > self._lowest_bet(position)

    def missed_bet(self, position: Position, bets: Sequence[Cents]) -> Cents | None:
        """Return the ramp's bet if the coach is on and these bets depart from it.

        No bets means that the round was watched, which is wrong only once the ramp has risen.
        """
        wanted = self.ramp_bet(position) if self.settings.coach else None
        if wanted is None:
            return None
        accepted = wanted, *self.other_ramp_bets(position)
        is_off = is_off_ramp(bets, accepted) if bets else min(accepted) > self._lowest_bet(position)
        return wanted if is_off else None

    def _bet_at(self, count: float, position: Position) -> Cents:
        """Return the ramp's bet, as far as the bankroll allows. 0 means sitting the round out."""
        wanted = Ramp.parse(self.settings.bet_ramp).bet(count, position.rules)
        return wanted and affordable_circles((wanted,), position)[0]

    def _lowest_bet(self, position: Position) -> Cents:
        return Ramp.parse(self.settings.bet_ramp).bet(-inf, position.rules)

    def _work_out_bet_odds(self, turn: BettingTurn) -> "BetOdds":
        from bj_tui.tournament.bets import BetOdds  # noqa: PLC0415 - NumPy

        return BetOdds(turn, self._strategy.chart(turn.scoreboard.rules))

    def _judge(self, position: Position) -> "Judge":
        settings = self.settings
        return self._strategy.judge(
            position.rules,
            settings.standard,
            settings.count_system,
            every=settings.uses_every_index,
        )

    def _check_help_is_allowed(self) -> None:
        if not self.gives_help:
            raise Refusal(Reason.NOT_IN_DAILY)
