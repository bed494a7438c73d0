"""What the drills ask, and how they answer."""

from bj_tui.game.cards import VALUE_NAMES
from bj_tui.game.money import DOLLAR
from bj_tui.odds.chart import UP_CARDS
from bj_tui.services.drills import AnswerResult, Topic
from bj_tui.training.counting import System
from bj_tui.training.questions import (
    BetQuestion,
    Countdown,
    Counted,
    HandQuestion,
    LandmarkQuestion,
    Question,
    tray_step,
)
from bj_tui.training.ramp import Ramp
from bj_tui.training.schedule import Progress
from bj_tui.wording import advice, indices, play
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import count_figure, money, number, percent_right, short_number

_MOST_BETS_LISTED = 7  # more would leave a phone no room for the tray

_TOPICS = {
    "strategy": (N_("Flash cards"), N_("Choose the best move for each hand.")),
    "countdown": (N_("Deck countdown"), N_("Keep the count through a deck.")),
    "true-count": (N_("True count"), N_("Judge the decks left, then divide.")),
    "bets": (N_("Size your bet"), N_("From the tray and count to the bet.")),
    "indices": (N_("Index plays"), N_("Learn when {system} changes the move.")),
}
_WITH_NO_TRUE_COUNT = (N_("Key count"), N_("Learn {system}'s start, key and pivot."))
_LANDMARKS = {
    "start": N_("At what running count does {system} start here?"),
    "key": N_("How far above the key count is that? Use a minus sign if it is below."),
    "pivot": N_("How far above the pivot is that? Use a minus sign if it is below."),
}


def topic_name(topic: Topic, system: System) -> str:
    """Return the name of a drill."""
    return _(_topic(topic, system)[0])


def topic_hint(topic: Topic, system: System) -> str:
    """Return a line on what a drill teaches."""
    return _(_topic(topic, system)[1]).format(system=system.title)


def _topic(topic: Topic, system: System) -> tuple[str, str]:
    return _WITH_NO_TRUE_COUNT if topic == "true-count" and system.pivot else _TOPICS[topic]


def progress_summary(progress: Progress, now: float) -> str:
    """Give the last run's accuracy and how many questions are due, or "" before the first run."""
    if not progress.runs:
        return ""
    parts = [_("{share} right").format(share=percent_right(progress.runs[-1].accuracy))]
    if due := progress.due(now):
        parts.append(_("{count} to review").format(count=number(due)))
    return " · ".join(parts)


def card_values(system: System) -> list[str]:
    """Return a line for each value that a system gives to cards, such as "2 3 4 5 6 = +1"."""
    groups = dict.fromkeys(sorted(set(system.tags), reverse=True), "")
    for name in UP_CARDS:
        groups[system.tags[VALUE_NAMES.index(name)]] += f"{play.rank_mark(name)} "
    return [f"{names}= {number(tag, signed=True)}" for tag, names in groups.items()]


def count_shown(counted: Counted) -> str:
    """Return the count that comes with a question on an index play."""
    play, system, reading = counted
    label = _("Running count") if system.pivot else _("True count")
    return f"{system.title} · {label} {indices.reading(reading, play)}"


def question_text(question: Question) -> str:
    """Put a question in words."""
    if isinstance(question, HandQuestion):
        return play.decision(question.position)
    if isinstance(question, LandmarkQuestion):
        return _(_LANDMARKS[question.item]).format(system=question.system.title)
    if isinstance(question, BetQuestion):
        if 0 in question.ramp.amounts:
            return _("What do you bet? 0 sits out.")
        return _("What do you bet?")
    if isinstance(question, Countdown):
        return _("What is the running count?")
    if question.running is not None:
        return _("What is the true count, rounded down?")
    return _("How many decks are left in the shoe, to the nearest {step}?").format(
        step=short_number(tray_step(question.decks))
    )


def feedback(question: Question, verdict: AnswerResult, seconds: float) -> tuple[str, str]:
    """Return whether an answer was right, and the reason, as two sentences."""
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
    elif isinstance(question, BetQuestion):
        answer = money(round(question.answer))
        reason = f"{_way_to_the_count(question)}\n{ramp_reminder(question.ramp)}"
    elif isinstance(question, Countdown):
        answer = number(question.answer, signed=True)
        reason = _("You took {seconds} s. These cards were set aside.").format(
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
    praise = _("Right, but slow. You'll see it again.") if verdict.slow else _("Right!")
    return f"✓ {praise}", reason


def _way_to_the_count(question: BetQuestion) -> str:
    running = question.running or 0
    if question.system.pivot:
        return _("{system} bets by the running count alone.").format(system=question.system.title)
    return _("Decks left: {decks}\n{running} ÷ {decks} = {true}").format(
        decks=short_number(question.decks_left),
        running=number(running, signed=True),
        true=count_figure(running / question.decks_left),
    )


def ramp_reminder(ramp: Ramp) -> str:
    """State a ramp that is in dollars: "Your ramp: $5, $10 at +2, $20 at +3."."""
    step = _("{amount} at {count}")
    steps = (
        step.format(amount=money(amount * DOLLAR), count=number(count, signed=True))
        for count, amount in ramp.steps
    )
    bets = [each.replace(" ", "\xa0") for each in (money(ramp.base * DOLLAR), *steps)]
    if len(bets) > _MOST_BETS_LISTED:
        bets[_MOST_BETS_LISTED - 2 : -1] = ["…"]
    return _("Your ramp: {bets}.").format(bets=", ".join(bets))


def about_the_last(verdict: str) -> str:
    """Mark a verdict that stays on the screen under the next question."""
    return _("Your last answer: {verdict}").format(verdict=verdict)
