"""What the table says to a player who counts cards."""

from math import inf

from bj_tui.game.money import Cents
from bj_tui.game.rules import Rules
from bj_tui.settings import Settings
from bj_tui.storage.round_records import CountCheck
from bj_tui.training.checks import Asked, is_right
from bj_tui.training.counting import SYSTEMS, System
from bj_tui.training.ramp import DEFAULT_RAMP, Ramp
from bj_tui.wording.advice import ramp_advice, ramp_correction
from bj_tui.wording.language import _
from bj_tui.wording.numbers import count_figure, number


def _ramp_system_note(settings: Settings) -> str:
    """Name the system that the ramp uses, or return "" if it is the one that the player keeps."""
    system = settings.judging_system
    if system is None or system == settings.count_system:
        return ""
    return _("It uses {system}.").format(system=SYSTEMS[system].title)


def ramp_in_full(bet: Cents, settings: Settings, rules: Rules) -> str:
    """Say what the ramp bets now, with a warning if it is probably not the intended ramp."""
    ramp, system = Ramp.parse(settings.bet_ramp), settings.judging_system or "hi-lo"
    doubt = ""
    if settings.bet_ramp == DEFAULT_RAMP and system != "hi-lo":
        doubt = _("It is for Hi-Lo. Make your own in Simulate.")
    elif not ramp.in_dollars and ramp.bet(-inf, rules) == rules.max_cents > rules.min_cents:
        doubt = _("If you meant dollars, add $.")
    return " ".join(filter(None, (ramp_advice(bet), _ramp_system_note(settings), doubt)))


def off_the_ramp(bet: Cents, settings: Settings) -> str:
    """Tell a player who bet something else what the ramp called for."""
    return f"{ramp_correction(bet)} {_ramp_system_note(settings)}".strip()


def how_to_watch(once: str, again: str) -> str:
    """Name the keys that watch one round and several."""
    return _("Press {once} to watch a round, or {again} for several.").format(
        once=once, again=again
    )


def watching_on(settings: Settings) -> str:
    """Say how long the player will go on watching."""
    if settings.judging_system:
        return _("Watching until your ramp rises or the shoe ends. Press any key to stop.")
    return _("Watching until the shoe ends. Press any key to stop.")


def count_check(asked: Asked, system: System) -> str:
    """Ask the player for the count."""
    if asked == "true":
        return _("Now look at the discard tray: what is the true count?")
    return _("Count check: what is the {system} running count?").format(system=system.title)


def verdict(check: CountCheck) -> tuple[str, str]:
    """Return two sentences: whether the answer was right, and what the count is."""
    if check.asked == "true":
        truth = _("The true count is {count}.").format(count=count_figure(check.truth))
    else:
        truth = _("The running count is {count}.").format(count=number(check.truth, signed=True))
    was_right = is_right(check.asked, check.answer, check.truth)
    return _("Right!") if was_right else _("Not quite."), truth
