"""Where bets are made: the circles on the felt, and the rack of chips below it."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from bj_tui.game import chips
from bj_tui.game.money import CHIPS, DOLLAR, Cents
from bj_tui.keymap import Keys
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.chips import chip_colour, draw_chips, draw_ring
from bj_tui.ui.input.keys import key_for
from bj_tui.ui.widgets.buttons import TableButton
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import money, unspaced
from bj_tui.wording.side_bets import side_bet_mark


def chip_command(chip: Cents) -> str:
    return f"chip_{chip // DOLLAR}"


BET_CHANGES: dict[str, tuple[chips.BetChange, str]] = {
    **{chip_command(chip): (chips.add_chip(chip), "") for chip in CHIPS},
    "double_bet": (chips.doubled, N_("Double the bet")),
    "max_bet": (chips.most, N_("Bet the maximum")),
    "every_spot": (chips.on_every_spot, N_("Bet the same on every spot")),
    "clear": (chips.cleared, N_("Clear the bet")),
    "more": (chips.more, N_("Bet more")),
    "less": (chips.less, N_("Bet less")),
}
"""By the name of the command, each with its description."""


class BettingCircle(OnFelt):
    bet: var[Cents] = var(0, init=False)
    is_chosen: var[bool] = var(False, init=False)

    @dataclass
    class Chosen(Message):
        circle: int

    def __init__(self, circle: int) -> None:
        super().__init__(id=f"circle-{circle}")
        self._circle = circle

    def watch_bet(self) -> None:
        self.redraw()

    def watch_is_chosen(self) -> None:
        self.redraw()

    def watch_mouse_hover(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.post_message(self.Chosen(self._circle))

    def draw(self, canvas: Canvas) -> None:
        ink = "foreground" if self.mouse_hover else "felt-faint"
        alike = [each for each in (self, *self.siblings) if isinstance(each, BettingCircle)]
        width = min(each.region.width for each in alike)  # a row's shares may differ by a column
        inside = draw_ring(canvas, width, "accent" if self.is_chosen else ink)
        label = money(self.bet) if self.bet else "+"
        y = inside.y if self.bet else canvas.height // 2
        if self.is_chosen:
            canvas.centre(y, ("▶ ", "accent"), (label, "bold foreground"), (" ◀", "accent"))
        else:
            canvas.centre(y, (label, "bold foreground" if self.bet else "felt-muted"))
        draw_chips(canvas, inside.shrink((1, 0, 0, 0)), self.bet)


class SideCircle(OnFelt):
    bet: var[Cents | None] = var(None, init=False)  # None beside a spot that is not in use

    @dataclass
    class Chosen(Message):
        name: str

    def __init__(self, side_bet: str) -> None:
        super().__init__()
        self._side_bet = side_bet

    def watch_bet(self) -> None:
        self.redraw()

    def watch_mouse_hover(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        if self.bet is not None:
            self.post_message(self.Chosen(self._side_bet))

    def draw(self, canvas: Canvas) -> None:
        if self.bet is None:
            return
        mark, middle = side_bet_mark(self._side_bet), canvas.height // 2
        if self.app.has_class("-ascii"):  # so small a ring would be a blur of dots
            mark = f"({mark:^4})"
        else:
            draw_ring(canvas, canvas.width, "foreground" if self.mouse_hover else "felt-faint")
        if not self.bet:
            canvas.centre(middle, (mark, "felt-muted"))
        else:
            canvas.centre(middle - 1, (mark, "bold foreground"))
            top_chip, _count = chips.piles(self.bet)[0]
            canvas.centre(
                middle, (unspaced(money(self.bet)), _ink_on(top_chip), chip_colour(top_chip))
            )


def chip_button(chip: Cents, keys: Keys, action: str) -> TableButton:
    face = Content.styled(f" {unspaced(money(chip))} ", f"${_ink_on(chip)} on ${chip_colour(chip)}")
    return TableButton(chip_command(chip), key_for(chip_command(chip), keys), face, action)


def _ink_on(chip: Cents) -> str:
    return "black" if chip in (CHIPS[0], CHIPS[2]) else "white"


class ChipRack(Horizontal):
    """The chips, and the buttons that change the whole bet."""

    def __init__(self, keys: Keys, *, has_one_spot: bool) -> None:
        super().__init__(id="rack", classes="strip")
        self._keys, self._has_one_spot = keys, has_one_spot

    def compose(self) -> ComposeResult:
        yield from (chip_button(chip, self._keys, f"bet('{chip_command(chip)}')") for chip in CHIPS)
        for name, label in (
            ("double_bet", "×2"),
            ("max_bet", _("Max")),
            ("every_spot", _("Every spot")),
            ("undo", _("Undo")),
            ("clear", _("Clear")),
            ("type_bet", _("Type")),
        ):
            if not (name == "every_spot" and self._has_one_spot):
                action = f"bet('{name}')" if name in BET_CHANGES else name
                yield TableButton(name, key_for(name, self._keys), label, action)
