"""The daily challenge in words: its day, its score, and the wait for the next."""

from datetime import date

from bj_tui.game.daily import ROUNDS
from bj_tui.game.position import Action
from bj_tui.services.daily import Miss, Score
from bj_tui.wording.advice import correction, why
from bj_tui.wording.language import N_, _, ngettext
from bj_tui.wording.numbers import day_and_month, hours_and_minutes, number

_HOUR = 3600  # seconds
_MARKS = {"right": "●", "wrong": "×", "looked_up": "?"}
_MOVES_MADE = {
    Action.HIT: N_("You hit."),
    Action.STAND: N_("You stood."),
    Action.DOUBLE: N_("You doubled."),
    Action.SPLIT: N_("You split."),
    Action.SURRENDER: N_("You surrendered."),
    Action.INSURE: N_("You insured."),
    Action.DECLINE: N_("You declined."),
}


def late_notice(day: date, today: date) -> str:
    """Say that a challenge belongs to an earlier day, or return "" if it does not."""
    if day >= today:
        return ""
    if (today - day).days == 1:
        return _("This is yesterday's challenge. Finish it, and it still counts.")
    return _("This is the challenge of {day}. Today's is waiting.").format(day=day_and_month(day))


def verdict(score: Score) -> list[str]:
    """Return the lines that give the day's score and the streak."""
    lines = [
        _("You played {right} of {count} rounds right.").format(right=score.right, count=ROUNDS),
        ngettext("Streak: {count} day.", "Streak: {count} days.", score.streak).format(
            count=number(score.streak)
        ),
    ]
    return [*lines, first_try(score)] if score.right != score.counted else lines


def first_try(score: Score) -> str:
    """Say that a second try does not count."""
    return _("Only your first try counts, and it scored {right}.").format(right=score.counted)


def days_in_a_row(streak: int) -> str:
    """Return "4 days in a row" or the like."""
    words = ngettext("{count} day in a row", "{count} days in a row", streak)
    return words.format(count=number(streak))


def corrections(score: Score) -> list[str]:
    """Return a line for each mistake, with the better move and the reason."""
    return [
        f"{_('Round {number}.').format(number=round)} {correction(mistake)} {why(mistake)}"
        for round, _advice, _chosen, mistake in score.misses
        if mistake
    ]


def what_was_done(miss: Miss) -> str:
    """Say what the player did instead of knowing the move."""
    return _(_MOVES_MADE[miss.chosen]) if miss.mistake else _("You looked it up.")


def time_to_next(seconds: float, *, roughly: bool = False) -> str:
    """Say in a few words how long it is until the next challenge, or that it is here."""
    if seconds <= 0:
        return _("Today's is waiting")
    if roughly and seconds > _HOUR:
        seconds = round(seconds / _HOUR) * _HOUR
    return _("Next in {time}").format(time=hours_and_minutes(seconds))


def when_to_come_back(seconds: float) -> str:
    """Say in a sentence how long it is until the next challenge, or how to start it."""
    if seconds <= 0:
        return _("Today's challenge is waiting. To play it, run: bj-tui daily")
    return _("The next challenge starts in {time}.").format(time=hours_and_minutes(seconds))


def share_line(score: Score) -> str:
    """Return a line to share with friends. It gives away no card and no move."""
    is_first_try = score.right == score.counted
    marks = "".join(_MARKS[mark] for mark in score.marks) if is_first_try else ""
    return f"bj-tui {score.day} {score.counted}/{ROUNDS} {marks}".strip()
