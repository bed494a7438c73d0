"""The score of the daily challenge, in words."""

from bj_tui.game.daily import ROUNDS
from bj_tui.services.daily import Score
from bj_tui.wording.advice import correction, why
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import number

_MARKS = {"right": "●", "wrong": "×", "looked_up": "?"}


def verdict(score: Score) -> list[str]:
    """Return the lines that give the day's score and the streak."""
    right = score.marks.count("right")
    lines = [
        _("You played {right} of {count} rounds right.").format(right=right, count=ROUNDS),
        ngettext("Streak: {count} day.", "Streak: {count} days.", score.streak).format(
            count=number(score.streak)
        ),
    ]
    if right != score.counted:
        lines.append(
            _("Only your first try counts, and it scored {right}.").format(right=score.counted)
        )
    return lines


def misses(score: Score) -> list[tuple[str, str]]:
    """Return a correction and its reason for each mistake."""
    return [
        (f"{_('Round {number}.').format(number=round)} {correction(mistake)}", why(mistake))
        for round, mistake in score.misses
    ]


def share_line(score: Score) -> str:
    """Return a line to share with friends. It gives away no card and no move."""
    is_first_try = score.marks.count("right") == score.counted
    marks = "".join(_MARKS[mark] for mark in score.marks) if is_first_try else ""
    return f"bj-tui {score.day} {score.counted}/{ROUNDS} {marks}".strip()
