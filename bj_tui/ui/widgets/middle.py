"""The middle of the felt: its print or a result worth cheering, and the prompt."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region
from textual.reactive import var

from bj_tui.game.hand import Outcome
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Position
from bj_tui.game.rules import Rules
from bj_tui.ui.art.banner import banner_width, draw_banner
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.wording import play
from bj_tui.wording.language import _
from bj_tui.wording.numbers import number
from bj_tui.wording.rules import payout

_BIG_WIN = 10  # table minimums
_LONG_ODDS = 25  # to 1
_ROOMY = 6  # rows, from which a banner lies above the prompt and not beside it
_PRINT_ROWS = 3


class Banner(NamedTuple):
    text: str
    is_grand: bool
    replaces_prompt: bool = True  # if there is room for only one of them


class Saying(NamedTuple):
    """What the middle of the felt shows."""

    rules: Rules = Rules()
    prompt: str = ""
    banner: Banner | None = None
    is_question: bool = False  # its answers lie just beneath
    clock: str = ""  # follows the prompt, and is never cut
    is_last_round: bool = False  # of a tournament, which takes the place of the print


class Middle(OnFelt):
    """The prompt, under the table's print or a banner. Changing these needs no layout."""

    saying: var[Saying] = var(Saying(), init=False)

    def watch_saying(self) -> None:
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        rules, prompt, banner, is_question, clock, is_last_round = self.saying
        if (
            banner
            and 3 <= canvas.height < _ROOMY
            and not (clock or is_question)
            and _draw_side_by_side(canvas, banner, prompt)
        ):
            return
        lines = _fitted(steady(prompt), clock, canvas.width, canvas.height)
        spare = canvas.height - len(lines)
        gap = 0 if is_question or spare < 2 else 1  # between the prompt and what lies below
        above = Region(0, 0, canvas.width, spare - gap)
        if banner and above:
            _draw_banner(canvas, above, banner)
        elif is_last_round and above:
            _draw_last_round(canvas, above)
        elif above.height >= _PRINT_ROWS:
            _draw_print(canvas, above.shrink((0, 0, above.height > _PRINT_ROWS, 0)), rules)
        ink = "bold accent" if is_question or (banner and not above) else "bold foreground"
        for y, line in enumerate(lines, start=above.height):
            canvas.centre(y, (line, ink))


def banner_for(position: Position) -> Banner | None:
    """Return the banner for a long-odds side bet or a won round. A loss or a push has none."""
    if odds := jackpot_odds(position):
        return Banner(f"{odds}:1", is_grand=True, replaces_prompt=position.active is None)
    net, hands = position.net or 0, position.own_hands
    if net <= 0:
        return None
    feats = [
        play.result_name(hand, position)
        for hand in hands
        if hand.outcome is Outcome.BLACKJACK or play.wins_as_charlie(hand, position)
    ]
    if feats and len(hands) == 1:
        return Banner(feats[0], is_grand=True)
    return Banner(
        number(net / DOLLAR, 2 if net % DOLLAR else 0, signed=True),
        is_grand=bool(feats) or net >= _BIG_WIN * position.rules.min_cents,
    )


def jackpot_odds(position: Position) -> int:
    """Return the odds paid by the player's best side bet if they are long, and otherwise 0."""
    wagers = (wager for hand in position.own_hands for wager in hand.side_bets)
    odds = max(((wager.net or 0) // wager.bet for wager in wagers), default=0)
    return odds if odds >= _LONG_ODDS else 0


def _draw_banner(canvas: Canvas, area: Region, banner: Banner) -> None:
    ink = "accent" if banner.is_grand else "success"
    draw_banner(canvas, area, banner.text, ink, grand=banner.is_grand)


def _draw_side_by_side(canvas: Canvas, banner: Banner, prompt: str) -> bool:
    """Draw the banner, with the prompt at its right if that fits. Return whether it was drawn."""
    lines = [line for line in _sentences(steady(prompt)) if line.strip("¡!") != banner.text]
    width = banner_width(banner.text, grand=banner.is_grand, plain=canvas.plain)
    centred, room = (canvas.width - width) // 2, canvas.width - width - 2
    x = min(centred, room - max(map(cell_len, lines), default=0))
    if x < 0 or len(lines) > 3:
        if centred < 0 or canvas.plain or not banner.replaces_prompt:
            return False
        x, lines = centred, []
    _draw_banner(canvas, Region(x, 0, width, 3), banner)
    for y, line in enumerate(lines, start=(4 - len(lines)) // 2):
        canvas.put(x + width + 2, y, line, "bold foreground")
    return True


def _draw_print(canvas: Canvas, area: Region, rules: Rules) -> None:
    """Draw the payout and as much of the small print as fits."""
    title, phrases = payout(rules).upper(), play.small_print(rules)
    spaced = " ".join(title)
    lines = phrases if len(phrases) < area.height else _packed(phrases, area.width)
    lines = [line for line in lines if cell_len(line) <= area.width][: area.height - 1]
    top = (area.height - 1 - len(lines)) // 2
    canvas.centre(top, (spaced if len(spaced) + 4 <= area.width else title, "bold accent"))
    for y, line in enumerate(lines, start=top + 1):
        canvas.centre(y, (line, "felt-muted"))


def _draw_last_round(canvas: Canvas, area: Region) -> None:
    title = f"  {' '.join(_('Last round').upper())}  "
    top = max(area.height - 2, 0) // 2
    canvas.centre(top, (title, "bold on-chosen", "chosen"))
    if area.height > 1:
        canvas.centre(top + 1, (_("The most chips wins"), "felt-muted"))


def _packed(phrases: Iterable[str], width: int) -> list[str]:
    lines: list[str] = []
    for phrase in phrases:
        if lines and cell_len(joined := f"{lines[-1]} · {phrase}") <= width:
            lines[-1] = joined
        else:
            lines.append(phrase)
    return lines


def _fitted(prompt: str, clock: str, width: int, rows: int) -> list[str]:
    """Return the prompt and the clock as lines, cutting the prompt short if it must be."""
    for length in range(cell_len(prompt), 0, -4):
        text = f"{shortened(prompt, length)} {clock}".strip()
        lines = [text] if cell_len(text) <= width else _wrapped(text, width)
        if len(lines) <= rows:
            return lines
    return []


def _wrapped(text: str, width: int) -> list[str]:
    return [line.plain.strip() for line in Content(text).wrap(width)]


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!]) ", text)
