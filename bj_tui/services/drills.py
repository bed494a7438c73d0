"""Drills: picks the questions that are due, judges answers, and saves after each."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Literal, NamedTuple, get_args

from bj_tui.game.position import Action, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import SECTIONS, Cell, Chart
from bj_tui.services.context import Context
from bj_tui.services.review import Review, costliest
from bj_tui.services.sessions import Sessions
from bj_tui.settings import Settings
from bj_tui.storage.drill_progress import load_progress, update_progress
from bj_tui.training import questions
from bj_tui.training.counting import SYSTEMS, System, SystemName
from bj_tui.training.grading import Mistake
from bj_tui.training.questions import BetQuestion, Case, HandQuestion, Question, Reply
from bj_tui.training.ramp import Ramp
from bj_tui.training.schedule import DrillRun, Progress

Topic = Literal["strategy", "countdown", "true-count", "bets", "indices"]
HandKind = Literal["mixed", "hard", "soft", "pair", "leaks"]

HANDS_A_RUN = 15
DECKS_A_RUN = 2
TRAYS_A_RUN = 5
BETS_A_RUN = 10
_LEAKS_TO_PRACTISE = 10


@dataclass(frozen=True)
class Drill:
    """The player's choice of a drill and its options."""

    topic: Topic
    cards: HandKind = "mixed"  # which hands the strategy drill asks about
    at_a_time: int = 1  # how many cards a countdown shows together
    deck_seconds: int = 0  # how long a countdown takes over a deck; at 0 the player sets the pace
    hands: tuple[Position, ...] = ()  # if given, the strategy drill asks about exactly these

    @property
    def mode(self) -> str:
        """A label for the drill's options. A run is compared only with others of the same mode."""
        if self.topic == "countdown":
            return f"{self.at_a_time} in {self.deck_seconds}"
        if self.hands:
            return "given hands"
        return self.cards if self.topic == "strategy" else ""


class AnswerResult(NamedTuple):
    """How one answer was judged."""

    right: bool
    slow: bool
    mistake: Mistake | None  # set for a wrong answer in the strategy drill


class Drills:
    """Starts drills for one table's rules, and reads the player's progress in them."""

    def __init__(self, context: Context, settings: Settings, rules: Rules, random: Random) -> None:
        self._settings = settings
        self._context, self._rules, self._random = context, rules, random

    @property
    def system(self) -> System:
        """The counting system that the drills teach."""
        return SYSTEMS[self._settings.count_system]

    @property
    def topics(self) -> list[Topic]:
        """The drills on offer. Only a player who counts has a ramp to practise."""
        return [topic for topic in get_args(Topic) if topic != "bets" or self._settings.is_counting]

    def progress(self, topic: Topic) -> Progress:
        """Return the saved progress in a topic."""
        return load_progress(self._context.saves, _progress_key(self._settings, self._rules, topic))

    def prepare(self, drill: Drill) -> Generator["float | Practice", None, None]:
        """Grade or derive what the drill needs, yielding the share done. Then yield the run."""
        if (drill.topic, drill.cards) == ("strategy", "leaks"):
            review = _solo_review(self._context, self._settings)
            backlog = max(review.backlog(), 1)
            yield from (done / backlog for done in accumulate(review.grade_backlog()))
        if drill.topic == "indices" or (drill.topic == "true-count" and self.system.pivot):
            yield from self._context.strategy.prepare_indices(
                self._rules, self._settings.count_system, every=self._settings.uses_every_index
            )
        yield Practice(
            self._context,
            self._settings,
            self._rules,
            drill,
            self._random,
            self.progress(drill.topic),
        )


class Practice:
    """One run of one drill. `earlier` holds the previous runs of the same mode."""

    def __init__(
        self,
        context: Context,
        settings: Settings,
        rules: Rules,
        drill: Drill,
        random: Random,
        progress: Progress,
    ) -> None:
        self._settings = settings
        self._context, self._rules, self._random = context, rules, random
        self.drill = drill
        self._progress = progress
        self.system = SYSTEMS[settings.count_system]
        self.earlier = [run for run in self._progress.runs if run.mode == drill.mode]
        self.run = DrillRun(started=self._context.clock.time(), mode=drill.mode)
        self.questions = self._questions()
        self._repeated: set[str] = set()

    @property
    def question(self) -> Question | None:
        """The question to answer now, or None once the run is over."""
        return next(iter(self.questions[self.run.answers :]), None)

    def answer(self, reply: Reply, seconds: float) -> AnswerResult:
        """Judge the reply to the current question, save the progress, and move on."""
        question, mistake = self.question, None
        assert question is not None
        right = reply == question.answer
        if isinstance(question, BetQuestion):
            right = right or reply in question.also_right
        if self.drill.topic == "strategy" and not right:
            assert isinstance(question, HandQuestion) and isinstance(reply, Action)  # noqa: PT018
            judge = self._context.strategy.judge(self._rules, "basic")
            mistake = judge.mistake(question.position, reply)
            right = mistake is None
        slow = seconds > question.slow_after and not self.drill.deck_seconds
        # The time is capped, so that one break from the keyboard does not spoil the average.
        run = self.run.after(right, min(seconds, 5 * question.slow_after))
        update_progress(
            self._context.saves,
            _progress_key(self._settings, self._rules, self.drill.topic),
            lambda saved: saved.after(
                question.item, run, right=right, slow=slow, now=self._context.clock.time()
            ),
        )
        self.run = run
        if not right and isinstance(question, HandQuestion) and question.item not in self._repeated:
            self._repeated.add(question.item)
            self.questions.append(question)  # a miss comes back within the run too
        return AnswerResult(right, slow, mistake)

    def _questions(self) -> list[Question]:
        rules, random, strategy = self._rules, self._random, self._context.strategy
        name, system = self._settings.count_system, self.system
        match self.drill.topic:
            case "strategy" if self.drill.hands:
                chart, hands = strategy.chart(rules), self.drill.hands
                shuffled = random.sample(hands, len(hands))
                return [questions.card_for(position, chart) for position in shuffled]
            case "strategy":
                chart = strategy.chart(rules)
                cases = {case.item: case for case in self._cases(chart)}
                chosen = self._choose(list(cases), min(HANDS_A_RUN, 3 * len(cases)))
                return [questions.flash_card(cases[item], rules, chart, random) for item in chosen]
            case "indices":
                chart = strategy.chart(rules)
                indices = strategy.indices(rules, name, every=self._settings.uses_every_index)
                plays = {questions.index_item(play): play for play in indices}
                return [
                    questions.index_card(plays[item], rules, chart, indices, system, random)
                    for item in self._choose(list(plays), HANDS_A_RUN)
                ]
            case "bets":
                ramp = Ramp.parse(self._settings.bet_ramp)
                counts, system = questions.bet_items(ramp), SYSTEMS[_ramp_system(self._settings)]
                return [
                    questions.bet_question(counts[item], ramp, rules, system, random)
                    for item in self._choose(list(counts), BETS_A_RUN)
                ]
            case "countdown":
                size = self.drill.at_a_time
                return [questions.countdown(system, size, random) for _ in range(DECKS_A_RUN)]
            case "true-count" if system.pivot:
                key_count = strategy.key_count(rules, name)
                items = list(questions.landmarks(system, key_count, rules.decks))
                return [
                    questions.landmark_question(item, rules.decks, system, key_count, random)
                    for item in self._choose(items, TRAYS_A_RUN)
                ]
            case "true-count":
                depths = questions.tray_items(rules.decks)
                return [
                    question
                    for item in self._choose(list(depths), TRAYS_A_RUN)
                    for question in questions.tray_pair(rules.decks, depths[item], system, random)
                ]

    def _cases(self, chart: Chart) -> list[Case]:
        cases = (
            case
            for cell in self._cells(chart)
            for case in questions.cases_in(cell, self._rules, chart)
        )
        return [case for case in cases if self.drill.cards == "leaks" or _worth_asking(case, chart)]

    def _cells(self, chart: Chart) -> list[Cell | None]:
        if self.drill.cards == "leaks":
            review = _solo_review(self._context, self._settings)
            return [record.cell for record in costliest(review.cells())[:_LEAKS_TO_PRACTISE]]
        sections = [section for section in SECTIONS if self.drill.cards in (section, "mixed")]
        return [cell for section in sections for cell in chart.cells(section)]

    def _choose(self, items: Sequence[str], count: int) -> list[str]:
        """Return `count` of these items, preferring those that are due for practice."""
        return self._progress.choose(items, count, self._context.clock.time(), self._random)


def _solo_review(context: Context, settings: Settings) -> Review:
    return Review(context, settings, Sessions(context).solo_sessions())


def _worth_asking(case: Case, chart: Chart) -> bool:
    """Return whether a case needs practice. Hitting a hard 6 or standing on a hard 19 does not."""
    cell = case.cell
    if cell is None or cell.section == "pair" or case.cards:
        return True
    if chart.letters(cell).startswith("R") and cell.row != "4":  # a hard 4 is always a pair of twos
        return True
    return 8 <= int(cell.row) <= 17 if cell.section == "hard" else 13 <= int(cell.row) <= 20


def _ramp_system(settings: Settings) -> SystemName:
    return settings.judging_system or settings.count_system


def _progress_key(settings: Settings, rules: Rules, topic: Topic) -> str:
    """Return the name under which progress is saved. Tables with the same answers share it."""
    name = settings.count_system
    suffix = "" if name == "hi-lo" else f" {name}"
    scopes = {
        "strategy": rules.strategy_key,
        "countdown": name,
        "true-count": f"{rules.decks}{suffix}",
        "bets": f"{rules.decks} {_ramp_system(settings)} {Ramp.parse(settings.bet_ramp)}",
        "indices": f"{rules.strategy_key}{suffix}",
    }
    return f"{topic} {scopes[topic]}"
