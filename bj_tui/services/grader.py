"""Replays one player's rounds, and judges each decision by the standard in force at the time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from bj_tui.game.events import Event, Kind
from bj_tui.game.hand import Outcome
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.tournament import Scoreboard
from bj_tui.odds.chart import cell_or_insurance
from bj_tui.services.history import attended_rounds, events_of, side_bets_on, was_counting
from bj_tui.services.strategy import Strategy
from bj_tui.services.view import SeatedPlayer, SharedState, View
from bj_tui.storage.round_records import CountCheck, Move, Person, Round
from bj_tui.storage.rows import SavedSession
from bj_tui.training.checks import is_right
from bj_tui.training.counting import SystemName
from bj_tui.training.exposure import NO_EXPOSURE, exposure
from bj_tui.training.ramp import is_off_ramp
from bj_tui.training.standard import system_of
from bj_tui.training.tallies import CellRecord, Graded, SideBetRecord, Totals

if TYPE_CHECKING:
    from bj_tui.training.grading import Advice, Judge, Mistake, OffIndex

# Hands that face one dealer win and lose together; docs/review.md has the measurement.
HANDS_CORRELATION = 0.37
_REPLAY_STOPS = (Kind.CARD, Kind.DEALER_CARD, Kind.HOLE_CARD, Kind.REVEAL, Kind.SETTLE)


class ReplayStep(NamedTuple):
    """One frame in the replay of a round. At a decision it also has the move and its verdict."""

    view: View
    chosen: Action | None = None  # the move that was made, if this step is a decision
    hinted: bool = False
    advice: "Advice | None" = None
    mistake: "Mistake | None" = None
    off_index: "OffIndex | None" = None
    by_house: bool = False  # the move was made for the player, whose clock had run out
    counted_by: SystemName | None = None  # the player's system, if they were counting in this round
    is_for_the_win: bool = False  # the move left the chart, to win a tournament's last round


class _Decision(NamedTuple):
    """A move that the player made, with its position and the judge that applied at the time."""

    position: Position
    move: Move
    judge: "Judge"
    is_for_the_win: bool  # it would be a mistake, but it raised the chance of winning a tournament

    @property
    def mistake(self) -> "Mistake | None":
        return None if self.is_for_the_win else self.judge.mistake(self.position, self.move.action)

    @property
    def cost(self) -> Cents | None:
        """What the move cost on average, or None if it was right."""
        return None if self.is_for_the_win else self.judge.cost(self.position, self.move.action)


class Grader:
    """Grades the rounds of one player, `saved.player_id`, in one session."""

    def __init__(
        self, saved: SavedSession, strategy: Strategy, *, every_index: bool = False
    ) -> None:
        self._saved, self._strategy, self._every_index = saved, strategy, every_index
        self._setup = saved.state.setup

    def grade(self, rounds: Sequence[Round]) -> list[Graded]:
        """Return the grades of those of these rounds that the player was at."""
        return [
            self._grade_round(round, owner) for round, owner in attended_rounds(self._saved, rounds)
        ]

    def mistakes(self, round: Round) -> list["Mistake"]:
        """Return the player's mistakes in a round, in order."""
        found = (
            decision.mistake
            for _round, owner in attended_rounds(self._saved, [round])
            for decision in self._decisions(round, owner)
        )
        return [mistake for mistake in found if mistake]

    def steps(self, round: Round) -> list[ReplayStep]:
        """Return a round's replay: the opening deal as one step, then each card and decision.

        Other players' cards get steps of their own only if the player was watching the round.
        """
        [(_round, owner)] = attended_rounds(self._saved, [round])
        steps: list[ReplayStep] = []
        opening_cards = 2 * len(round.seats) + (1 if self._setup.rules.hole_card else 0)
        for event, move in events_of(round, self._setup.rules, owner):
            view = self._view(round, event, owner)
            position = view.position
            if move:
                last = steps[-1] if steps else None
                if last and not last.chosen and last.view.position.hands == position.hands:
                    steps.pop()  # the decision shows the same cards, so it replaces that step
                steps.append(self._decision_step(view, move, round))
            elif event.kind in _REPLAY_STOPS and (opening_cards := opening_cards - 1) < 0:
                is_own_or_dealers = event.hand is None or position.owns(position.hands[event.hand])
                if position.is_watched or is_own_or_dealers:
                    steps.append(ReplayStep(view))
        person = round.people[owner]
        counted_by = person.system if was_counting(person) else None
        return [step._replace(counted_by=counted_by) for step in steps]

    def _view(self, round: Round, event: Event, owner: int) -> View:
        position = event.position.seen_by(owner)
        if round.is_tournament:
            position = replace(position, names=tuple(map(self._saved.state.name_of, round.people)))
        return View(
            self._saved.name,
            self._setup.table,
            position,
            round.number,
            event=replace(event, position=position),
            day=self._setup.day,
            computers=0 if round.is_tournament else self._setup.computers,
            shared=self._shared_state(round, position) if self._saved.state.is_shared else None,
            player_id=self._saved.player_id,
        )

    def _shared_state(self, round: Round, position: Position) -> SharedState:
        players = (
            SeatedPlayer(
                person.player,
                self._saved.state.member(person.player).name,
                owner,
                position.bankrolls[owner],
                result=position.seen_by(owner).net or 0,
                bet=sum(round.bets_cents(owner)),
                is_present=True,
                is_ready=False,
                sits_out=not round.bets_cents(owner),
            )
            for owner, person in enumerate(round.people)
            if person.player is not None
        )
        return SharedState(tuple(players), deadline=None, timed_out=frozenset(), is_rigged=False)

    def _decision_step(self, view: View, move: Move, round: Round) -> ReplayStep:
        if move.by_house:
            return ReplayStep(view, move.action, by_house=True)
        position, action = view.position, move.action
        decision = self._decision(position, move, round)
        if decision.is_for_the_win:
            return ReplayStep(view, action, move.hinted, is_for_the_win=True)
        judge = decision.judge
        verdict = decision.mistake, judge.off_index(position, action)
        return ReplayStep(view, action, move.hinted, judge.advise(position), *verdict)

    def _grade_round(self, round: Round, owner: int) -> Graded:
        person, share, bets = round.people[owner], round.share(owner), round.bets_cents(owner)
        totals, cells = [], []
        for decision in self._decisions(round, owner):
            position, move, cost = decision.position, decision.move, decision.cost
            totals.append(_decision_totals(decision, cost, person))
            # Rightly declining an early surrender gets no record. The next move is in the same
            # cell of the chart, and the hand would otherwise count twice there.
            plays_on = position.phase is Phase.SURRENDER and move.action is Action.DECLINE
            if cost is not None or not plays_on:
                cell = cell_or_insurance(position)
                cells.append(CellRecord(cell, move.hinted, 1, int(cost is not None), cost or 0))
        if round.is_tournament:
            return _without_chips(round, share.ended_at.timestamp(), Totals().plus(*totals), cells)
        totals += [_round_totals(round, owner), check_totals(person.checks)]
        is_off, decks = is_off_ramp(bets, person.accepted_bets), self._setup.rules.decks
        above_ramp = sum(bets) - person.accepted_bets[0] * len(bets) if is_off else 0
        return Graded(
            round.number,
            share.ended_at.timestamp(),
            share.bankroll_cents,
            self._setup.buy_in_cents if person.rebuy_at else 0,
            Totals().plus(*totals),
            cells,
            [
                SideBetRecord(wager.name, wager.bet_cents, wager.net_cents, wager.bet_cents**2)
                for wager in side_bets_on(share.hands)
            ],
            exposure(sum(bets), round.unseen, decks),
            exposure(above_ramp, round.unseen, decks),
        )

    def _decisions(self, round: Round, owner: int) -> Iterator[_Decision]:
        for event, move in events_of(round, self._setup.rules, owner):
            if move and not move.by_house:
                yield self._decision(event.position.seen_by(owner), move, round)

    def _decision(self, position: Position, move: Move, round: Round) -> _Decision:
        judge = self._judge(move, round.people[position.viewer])
        if not round.is_last_round or judge.cost(position, move.action) is None:
            return _Decision(position, move, judge, is_for_the_win=False)
        from bj_tui.tournament.moves import raises_win_chance  # noqa: PLC0415 - NumPy

        chips = tuple(person.bankroll_cents for person in round.people)
        scoreboard = Scoreboard(position.rules, rounds=1, history=(chips,))
        is_for_the_win = raises_win_chance(position, scoreboard, move.action, judge.chart)
        return _Decision(position, move, judge, is_for_the_win)

    def _judge(self, move: Move, person: Person) -> "Judge":
        standard = move.standard or "basic"
        return self._strategy.judge(
            self._setup.rules, standard, person.system, every=self._every_index
        )


def check_totals(checks: Sequence[CountCheck]) -> Totals:
    """Return how many count checks of each kind were asked, and how many were right."""
    made = Counter((each.asked, is_right(each.asked, each.answer, each.truth)) for each in checks)
    return Totals(
        running_checks=made["running", True] + made["running", False],
        running_checks_right=made["running", True],
        true_checks=made["true", True] + made["true", False],
        true_checks_right=made["true", True],
    )


def _without_chips(
    round: Round, ended_at: float, decisions: Totals, cells: Sequence[CellRecord]
) -> Graded:
    """Return the grade of a tournament's round. Its decisions count, and no amount does."""
    totals = Totals(
        tournament_rounds=1,
        decisions=decisions.decisions,
        mistakes=decisions.mistakes,
        hinted=decisions.hinted,
        hinted_mistakes=decisions.hinted_mistakes,
    )
    cells = [record._replace(cost=0) for record in cells]
    return Graded(round.number, ended_at, 0, 0, totals, cells, (), NO_EXPOSURE, NO_EXPOSURE)


def _round_totals(round: Round, owner: int) -> Totals:
    share, bets = round.share(owner), round.bets_cents(owner)
    if not bets:
        return Totals(watched=1)
    outcomes = Counter(hand.outcome for hand in share.hands)
    wins = outcomes[Outcome.WIN] + outcomes[Outcome.BLACKJACK]
    squares, accepted = sum(bet * bet for bet in bets), round.people[owner].accepted_bets
    return Totals(
        rounds=1,
        net=share.net_cents,
        first_bets=sum(bets),
        wagered=share.wagered_cents,
        squared_bets=squares + HANDS_CORRELATION * (sum(bets) ** 2 - squares),
        hands=len(share.hands),
        wins=wins,
        pushes=outcomes[Outcome.PUSH],
        losses=len(share.hands) - wins - outcomes[Outcome.PUSH],
        blackjacks=outcomes[Outcome.BLACKJACK],
        splits=len(share.hands) - len(bets),
        bets_checked=bool(accepted),
        bets_off_ramp=is_off_ramp(bets, accepted),
    )


def _decision_totals(decision: _Decision, cost: Cents | None, person: Person) -> Totals:
    position, move, judge, _is_for_the_win = decision
    is_wrong = cost is not None
    totals = Totals(
        decisions=1,
        mistakes=is_wrong,
        hinted=move.hinted,
        hinted_mistakes=move.hinted and is_wrong,
        cost=cost or 0,
    )
    if not (move.standard and system_of(move.standard, person.system)):
        return totals
    gain = _index_gain(decision, cost or 0)
    is_missed = is_wrong and judge.move(position) is not judge.chart.play(position)
    return totals._replace(
        index_gain=gain,
        index_gain_made=gain if gain and judge.accepts(position, move.action) else 0,
        index_gain_missed=gain if is_missed else 0,
    )


def _index_gain(decision: _Decision, cost: Cents) -> float:
    """Return what the move gained over the chart's move, in cents, on the real unseen cards.

    Its cost as a mistake is added back, because that is reported separately.
    """
    position, move, judge, _is_for_the_win = decision
    by_chart = judge.chart.play(position)
    if move.action is by_chart:
        return cost
    ev = judge.advise(position).shoe_odds.ev
    return position.hand.bet * (ev[move.action] - ev[by_chart]) + cost
