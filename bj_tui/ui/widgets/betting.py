"""Where bets are made: the circles on the felt, and the rack of chips below it."""

from dataclasses import dataclass
from textwrap import wrap

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from bj_tui.game import chips
from bj_tui.game.money import CHIPS, DOLLAR, Cents
from bj_tui.keymap import Keys
from bj_tui.ui.art.canvas import Canvas, Span
from bj_tui.ui.art.chips import chip_colour, chip_ink, draw_chips, draw_large_chips, draw_ring
from bj_tui.ui.input.keys import key_for
from bj_tui.ui.widgets.buttons import TableButton
from bj_tui.ui.widgets.picture import OnFelt
from bj_tui.wording.language import N_, _, pgettext
from bj_tui.wording.numbers import money, unspaced
from bj_tui.wording.side_bets import side_bet_name

_LARGE_CHIPS_ROWS = 6


def chip_command(chip: Cents) -> str:
    """Return the name of the command that adds this chip."""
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
"""What each betting command does to the circles, and its description."""
CHIP_OF = {chip_command(chip): chip for chip in CHIPS}


class BettingCircle(OnFelt):
    """One of the three circles on the felt, with the chips that lie in it."""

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

    def watch_is_chosen(self, is_chosen: bool) -> None:
        self.set_class(is_chosen, "-chosen")
        self.redraw()

    def watch_mouse_hover(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.post_message(self.Chosen(self._circle))

    def draw(self, canvas: Canvas) -> None:
        ink = "foreground" if self.mouse_hover else "felt-faint"
        inside = draw_ring(canvas, canvas.width - 1, "accent" if self.is_chosen else ink)
        amount = money(self.bet) if self.bet else "+"
        label: list[Span] = [(amount, "bold foreground" if self.bet else "felt-muted")]
        if self.is_chosen and len(amount) + 4 <= canvas.width:
            label = [("▶ ", "accent"), *label, (" ◀", "accent")]
        has_room_for_chips = self.bet and inside.height > 1
        canvas.centre(inside.y if has_room_for_chips else canvas.height // 2, *label)
        if has_room_for_chips:
            is_large = inside.height >= _LARGE_CHIPS_ROWS and not canvas.plain
            draw = draw_large_chips if is_large else draw_chips
            draw(canvas, inside.grow((0, 0, is_large, 0)).shrink((1, 0, 0, 0)), self.bet)


class SideBetBox(OnFelt):
    """A side bet's name on the felt, over what is staked on it beside each spot."""

    bet: var[Cents] = var(0, init=False)
    spots: var[int] = var(1, init=False)

    @dataclass
    class Chosen(Message):
        name: str

    def __init__(self, side_bet: str) -> None:
        super().__init__()
        self._side_bet = side_bet

    def watch_spots(self) -> None:
        self.redraw()

    def watch_bet(self) -> None:
        self.redraw()

    def watch_mouse_hover(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.post_message(self.Chosen(self._side_bet))

    def draw(self, canvas: Canvas) -> None:
        ink = "bold foreground" if self.bet or self.mouse_hover else "felt-muted"
        lines = wrap(side_bet_name(self._side_bet), max(canvas.width - 1, 1))
        for y, line in enumerate(lines, start=canvas.height - 1 - len(lines)):
            canvas.centre(y, (line, ink))
        if self.bet:
            chip, _count = chips.piles(self.bet)[0]
            amount = f" {unspaced(money(self.bet))} "
            times = f" ×{self.spots}" if self.spots > 1 and len(amount) + 3 <= canvas.width else ""
            canvas.centre(
                canvas.height - 1, (amount, chip_ink(chip), chip_colour(chip)), (times, ink)
            )
        else:
            canvas.centre(canvas.height - 1, ("( + )", ink))


def chip_button(chip: Cents, keys: Keys, action: str) -> TableButton:
    """Return a button that looks like a chip, and runs this action of the screen."""
    face = Content.styled(
        f" {unspaced(money(chip))} ", f"${chip_ink(chip)} on ${chip_colour(chip)}"
    )
    return TableButton(chip_command(chip), key_for(chip_command(chip), keys), face, action)


class ChipRack(Horizontal):
    """The chips, and the buttons that change the whole bet."""

    def __init__(self, keys: Keys, *, has_one_spot: bool) -> None:
        super().__init__(id="rack")
        self._keys, self._has_one_spot = keys, has_one_spot

    def compose(self) -> ComposeResult:
        yield from (chip_button(chip, self._keys, f"bet('{chip_command(chip)}')") for chip in CHIPS)
        for name, label in (
            ("clear", _("Clear")),
            ("double_bet", "×2"),
            ("max_bet", pgettext("short", "Max")),
            ("every_spot", _("Every spot")),
            ("undo", _("Undo")),
            ("type_bet", _("Amount")),
        ):
            if not (name == "every_spot" and self._has_one_spot):
                action = f"bet('{name}')" if name in BET_CHANGES else name
                yield TableButton(name, key_for(name, self._keys), label, action)
