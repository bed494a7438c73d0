"""The summary that is printed on quitting."""

from bj_tui.services.results import Summary
from bj_tui.wording.advice import correction
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import money, number
from bj_tui.wording.review import accuracy, checks


def farewell(summary: Summary) -> list[str]:
    """Return the lines that sum up the player's visit when they quit."""
    totals = summary.totals
    if totals.rounds:
        sentence = ngettext(
            "You played {count} round. Result: {net}. Your game is saved.",
            "You played {count} rounds. Result: {net}. Your game is saved.",
            totals.rounds,
        )
    else:
        sentence = ngettext(
            "You watched {count} round. Your game is saved.",
            "You watched {count} rounds. Your game is saved.",
            totals.watched,
        )
    count, net = number(totals.rounds or totals.watched), money(totals.net, signed=True)
    lines = [sentence.format(count=count, net=net), " ".join(accuracy(totals)), checks(totals)]
    if summary.costliest:
        lines.append(f"{_('Your costliest mistake:')} {correction(summary.costliest)}")
    return [line for line in lines if line]
