"""Index plays in words: how each is taught, and how the count compared with it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bj_tui.game.position import Action
from bj_tui.training.counting import System
from bj_tui.training.indices import IndexPlay, IndexSheet
from bj_tui.training.printout import LEAST_GAIN
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import count_figure, number
from bj_tui.wording.play import action_name

if TYPE_CHECKING:
    from bj_tui.training.grading import OffIndex

_ROUNDS = 10_000  # a gain is given for this many


def rule(play: IndexPlay, system: System) -> str:
    """State an index play as it is taught: "Stand at 0 or more", or "Hit below -2"."""
    is_below = _is_taught_below(play, system)
    return _filled(_below(play) if is_below else _("{move} at {index} or more"), play)


def explanation(play: IndexPlay, system: System, count: float) -> str:
    """State the play from the side of the index that the count was on, and give the count."""
    is_below = _is_taught_below(play, system)
    if count < play.index:
        sentence = _below(play) if is_below else _("{move} only at {index} or more")
    elif is_below and _is_hit_below(play):
        sentence = _("Hit only below {index}")
    else:
        sentence = _("{move} at {index} or more")
    was = _("{rule}; the {count} was {value}.")
    return was.format(
        rule=_filled(sentence, play), count=count_name(system), value=reading(count, play)
    )


def comparison(play: IndexPlay, system: System, count: float) -> str:
    """Give the count and the index side by side, as the reason for a hint."""
    return _("the {count} is {value}; the index is {index}.").format(
        count=count_name(system), value=reading(count, play), index=index_number(play)
    )


def off_index(move: "OffIndex") -> tuple[str, str]:
    """Return a remark on a harmless move off the index, and what the index says (or "")."""
    advice, action = move
    name, play = action_name(action, advice.position), advice.index_play
    if not (play and advice.system):
        return _("{move} isn't the chart's move, but it did no harm here.").format(move=name), ""
    remark = _("{move} goes against your index, but it did no harm here.").format(move=name)
    return remark, explanation(play, advice.system, advice.count)


def count_name(system: System) -> str:
    """Name the count that a system's indices use, such as "Hi-Lo true count"."""
    name = _("{system} running count") if system.pivot else _("{system} true count")
    return name.format(system=system.title)


def reading(count: float, play: IndexPlay) -> str:
    """Format a count, rounded down to as many decimals as the play's index has."""
    return count_figure(count, _digits(play))


def index_number(play: IndexPlay) -> str:
    """Format a play's index, with its sign."""
    return number(play.index, _digits(play), signed=True)


def gain(play: IndexPlay) -> str:
    """Format what a play gains, or mark it as the player's own."""
    return _("yours") if play.gain is None else number(_ROUNDS * play.gain, 2)


def footnotes(sheet: IndexSheet, system: System) -> list[str]:
    """Return the notes under a list of index plays."""
    if not system.pivot:
        count = _("By the {count}, rounded down.").format(count=count_name(system))
    else:
        count = _("By the {count}. {landmarks}").format(
            count=count_name(system), landmarks=landmarks(sheet.key_count, system)
        )
    gains = _("Gains are in minimum bets per {rounds} rounds, betting 1 to 8 by the count.")
    return [sources(sheet.plays), count, gains.format(rounds=number(_ROUNDS))]


def source_mark(play: IndexPlay) -> str:
    """Return the mark that follows a published index, or ""."""
    return "*" if play.source == "published" else ""


def sources(plays: Iterable[IndexPlay]) -> str:
    """Say where these indices come from, and explain `source_mark`."""
    used = {play.source for play in plays}
    published = _("* Published: Don Schlesinger's Illustrious 18 and Fab 4.")
    if "published" not in used:
        return _("Derived for this table. A published list may differ by 1.")
    if "derived" not in used:
        return published
    return f"{published} {_('The others are derived for this table.')}"


def left_out_note(count: int) -> str:
    """Say how many plays a printout leaves out, and where to find them."""
    return ngettext(
        "{count} more play gains less than {gain}; --json lists it.",
        "{count} more plays gain less than {gain} each; --json lists them.",
        count,
    ).format(count=count, gain=number(_ROUNDS * LEAST_GAIN, 2))


def landmarks(key_count: int | None, system: System) -> str:
    """Give the key count and the pivot of an unbalanced system."""
    if key_count is None:
        sentence = _("No count gives you the edge here. The pivot is {pivot}.")
    else:
        sentence = _("The key count is {key_count}, and the pivot {pivot}.")
    return sentence.format(
        key_count=number(key_count or 0, signed=True), pivot=number(system.pivot, signed=True)
    )


def _is_taught_below(play: IndexPlay, system: System) -> bool:
    """Return whether the play is taught by its move below the index, which is the rarer one.

    That holds for a negative true count. It does not for a running count, which starts below most
    indices.
    """
    return play.index < 0 and not system.pivot


def _below(play: IndexPlay) -> str:
    if _is_hit_below(play):
        return _("Hit below {index}")
    return {
        Action.DOUBLE: _("Do not double below {index}"),
        Action.SPLIT: _("Do not split below {index}"),
        Action.SURRENDER: _("Do not surrender below {index}"),
        Action.INSURE: _("Do not insure below {index}"),
    }[play.action]


def _is_hit_below(play: IndexPlay) -> bool:
    """Return whether the hand is hit below the index. A soft hand may stand instead."""
    is_hard = play.cell is not None and play.cell.section == "hard"
    return play.action is Action.STAND or (play.action is Action.DOUBLE and is_hard)


def _filled(sentence: str, play: IndexPlay) -> str:
    return sentence.format(move=action_name(play.action), index=index_number(play))


def _digits(play: IndexPlay) -> int:
    return 1 if play.index % 1 else 0
