"""`bj-tui tournament`: a tournament against the computer."""

from typing import Any

from bj_tui.cli.commands.play import play, session_options
from bj_tui.game.tournament import MAX_ROUNDS, Level
from bj_tui.parsing.fields import fold, nearest, number_within
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.tournaments import Tournaments
from bj_tui.wording.language import using_language
from bj_tui.wording.tournament import level_name


def run(context: Context, arguments: Any) -> int:
    """Resume the unfinished tournament or start one, and return the exit status."""
    level = None if arguments.level is None else _read_level(arguments.level)
    rounds = arguments.rounds
    rounds = None if rounds is None else number_within("--rounds", rounds, 1, MAX_ROUNDS)
    options, name, tournaments = session_options(arguments), arguments.session, Tournaments(context)
    return play(
        context, lambda _sessions: tournaments.open(level, rounds, options, name), arguments
    )


def _read_level(text: str) -> Level:
    """Return the level with this name, in English or as the Spanish screens show it."""
    with using_language("es"):
        levels = {fold(name): level for level in Level for name in (level, level_name(level))}
    if level := levels.get(fold(text)):
        return level
    details = {"nearest": nearest(text, list(Level)), "choices": list(Level)}
    raise Refusal(Reason.BAD_VALUE, key="--level", value=text, **details)
