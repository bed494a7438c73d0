"""Help: the game, the keys, and this table's rules."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from bj_tui.game.money import CHIPS
from bj_tui.game.position import Action
from bj_tui.services.view import View
from bj_tui.ui.art.canvas import Canvas, Span, wrapped
from bj_tui.ui.art.chips import chip_role
from bj_tui.ui.art.controls import Control
from bj_tui.ui.keys import key_label
from bj_tui.ui.screens.page import Page
from bj_tui.wording.help import move_meaning, the_game
from bj_tui.wording.language import _
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import rules_in_words, table_title

_WIDTH = 76


class HelpScreen(Page):
    OTHER_KEYS = {  # noqa: RUF012
        "?": "back",
        "up": "scroll -1",
        "down": "scroll 1",
        "pageup": "scroll -18",
        "pagedown": "scroll 18",
        "space": "scroll 18",
    }

    def __init__(self, view: View | None = None) -> None:
        super().__init__()
        self._view, self._first = view or self.app.table.view, 0

    def heading(self) -> tuple[str, str]:
        return _("Help"), ""

    def controls(self) -> list[Control]:
        if not self._hidden_lines():
            return []
        return [
            Control("scroll -18", "up", _("Scroll up")),
            Control("scroll 18", "down", _("Scroll down")),
        ]

    def do_scroll(self, lines: str) -> None:
        self._first = max(min(self._first + int(lines), self._hidden_lines()), 0)

    def on_mouse_scroll_down(self) -> None:
        self.perform("scroll 2")

    def on_mouse_scroll_up(self) -> None:
        self.perform("scroll -2")

    def draw(self, canvas: Canvas) -> None:
        self.do_scroll("0")
        for y, line in enumerate(list(self._lines())[self._first :]):
            canvas.spans((canvas.width - _WIDTH) // 2, y, line)

    def _hidden_lines(self) -> int:
        return max(len(list(self._lines())) - self.app.size.height + 2, 0)

    def _lines(self) -> Iterator[Sequence[Span]]:
        rules = self._view.position.rules
        yield from _section(_("The game"), the_game())
        yield from _section(_("Moves"))
        width = max(cell_len(action_name(action)) for action in Action) + 2
        for action in Action:
            name = set_cell_size(action_name(action), width)
            yield [
                (f"{self._keys(action):<3}", "accent bold"),
                (name, "text bold"),
                (move_meaning(action), "text"),
            ]
        title = _("This table: {name}").format(name=table_title(self._view.table, rules))
        yield from _section(title, " ".join(rules_in_words(rules)))
        yield from _section(_("Betting, and the rest"))
        others = [
            (self._keys("deal"), _("Deal the same bet again")),
            (self._keys(*map(chip_role, CHIPS)), _("Add a chip")),
            (self._keys("more", "less"), _("Bet more, less")),
            (self._keys("type_bet", "clear"), _("Type a bet, clear it")),
            (self._keys("left", "right"), _("Choose a spot")),
            (self._keys("coach", "count"), _("Coach, count: on and off")),
            (self._keys("train", "review"), _("Train, review")),
            (self._keys("chart", "learn"), _("Strategy chart, lesson")),
            (self._keys("menu") + " ctrl+p", _("Menu, command palette")),
            (self._keys("quit"), _("Quit; all is saved")),
        ]
        for pair in zip(others[:5], others[5:], strict=True):
            yield [
                span
                for keys, meaning in pair
                for span in ((f"{keys:<10}", "accent bold"), (set_cell_size(meaning, 28), "text"))
            ]
        yield []
        yield [(_("Everything can be clicked too."), "muted")]
        if self.app.has_class("-ascii"):
            yield [(_("The suits are s for spades, h hearts, d diamonds and c clubs."), "muted")]

    def _keys(self, *commands: str) -> str:
        return " ".join(key_label(self.app.casino.config.keys[command][0]) for command in commands)


def _section(title: str, text: str = "") -> Iterator[Sequence[Span]]:
    yield []
    yield [(title, "accent bold")]
    yield from ([(line, "text")] for line in wrapped(text, _WIDTH))
