"""What the drills ask, and how they answer."""

from collections.abc import Sequence

from bj_tui.game.cards import VALUE_NAMES
from bj_tui.odds.chart import UP_CARDS
from bj_tui.services.drills import AnswerResult, Topic
from bj_tui.training.counting import System
from bj_tui.training.questions import (
    Countdown,
    Counted,
    HandQuestion,
    LandmarkQuestion,
    Question,
    tray_step,
)
from bj_tui.training.schedule import DrillRun, Progress
from bj_tui.wording import advice, indices, play
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import number, percent, short_number

_TOPICS = {
    "strategy": (N_("Strategy flash cards"), N_("Name the right move, hand after hand.")),
    "countdown": (
        N_("Deck countdown"),
        N_("Keep the count through a deck. Professionals take 25 s."),
    ),
    "true-count": (
        N_("True count"),
        N_("Judge the decks left from the discard tray, and convert."),
    ),
    "indices": (N_("Index plays"), N_("Know when the {system} count changes the move.")),
}
_WITH_NO_TRUE_COUNT = (
    N_("Key count"),
    N_("{system} has no true count: know its start, key count and pivot."),
)
_LANDMARKS = {
    "start": N_("At what running count does {system} start here?"),
    "key": N_("How far is that above the key count? Below it is negative."),
    "pivot": N_("How far is that above the pivot? Below it is negative."),
}
_TREND_RUNS = 5


def topic_name(topic: Topic, system: System) -> str:
    return _(_topic(topic, system)[0])


def topic_hint(topic: Topic, system: System) -> str:
    return _(_topic(topic, system)[1]).format(system=system.title)


def _topic(topic: Topic, system: System) -> tuple[str, str]:
    return _WITH_NO_TRUE_COUNT if topic == "true-count" and system.pivot else _TOPICS[topic]


def standing(progress: Progress, now: float) -> str:
    if not progress.runs:
        return _("Not tried yet.")
    return _("Last run: {share} right. Due for review: {due}.").format(
        share=percent(progress.runs[-1].accuracy), due=progress.due(now)
    )


def tags(system: System) -> str:
    """A system's card values, as a reminder: "2 3 4 5 6 = +1"."""
    groups = dict.fromkeys(sorted(set(system.tags), reverse=True), "")
    for name in UP_CARDS:
        groups[system.tags[VALUE_NAMES.index(name)]] += f"{play.rank_mark(name)} "
    listed = (f"{names}= {number(tag, signed=True)}" for tag, names in groups.items())
    return f"{system.title}:  {'   '.join(listed)}"


def count_shown(counted: Counted) -> str:
    play, system, reading = counted
    label = _("Running count") if system.pivot else _("True count")
    return f"{system.title} · {label} {indices.reading(reading, play)}"


def asked(question: Question) -> str:
    if isinstance(question, HandQuestion):
        return play.decision(question.position)
    if isinstance(question, LandmarkQuestion):
        return _(_LANDMARKS[question.item]).format(system=question.system.title)
    if isinstance(question, Countdown):
        return _("What is the running count?")
    if question.running is not None:
        return _("What is the true count, rounded down?")
    return _("How many decks are left in the shoe, to the nearest {step}?").format(
        step=short_number(tray_step(question.decks))
    )


def feedback(question: Question, verdict: AnswerResult, seconds: float) -> tuple[str, str]:
    """A verdict, and the reason."""
    if isinstance(question, HandQuestion):
        answer = play.action_name(question.answer, question.position)
        reason = advice.why(verdict.mistake) if verdict.mistake else ""
        if question.counted:
            reason = indices.explanation(*question.counted)
    elif isinstance(question, LandmarkQuestion):
        answer = number(question.answer, signed=True)
        start = _("A fresh shoe starts at {start}.").format(
            start=number(question.system.start(question.decks), signed=True)
        )
        reason = f"{start} {indices.landmarks(question.key_count, question.system)}"
    elif isinstance(question, Countdown):
        answer = number(question.answer, signed=True)
        reason = _("You took {seconds} s. These cards were held out.").format(
            seconds=number(seconds, 1)
        )
    elif question.running is None:
        answer = short_number(question.answer)
        reason = _("Decks in the tray: about {dealt} of {decks}.").format(
            dealt=short_number(question.decks - question.decks_left), decks=question.decks
        )
    else:
        answer = number(question.answer, signed=True)
        exact = number(question.running / question.decks_left, 2, signed=True)
        reason = f"{question.running:+} ÷ {short_number(question.decks_left)} = {exact}"
    if not verdict.right:
        return f"✗ {_('The answer is {answer}.').format(answer=answer)}", reason
    return (
        f"✓ {_('Right, but slow: it will come back soon.') if verdict.slow else _('Right!')}",
        reason,
    )


def trend(run: DrillRun, earlier: Sequence[DrillRun]) -> str:
    recent = earlier[-_TREND_RUNS:]
    if not recent:
        return _("This is your first run. The next will be compared with it.")
    answers = max(sum(other.answers for other in recent), 1)
    return _("Against your last runs: accuracy {points} points, time {seconds} s.").format(
        points=number(100 * (run.accuracy - sum(r.right for r in recent) / answers), signed=True),
        seconds=number(run.pace - sum(r.seconds for r in recent) / answers, 1, signed=True),
    )
