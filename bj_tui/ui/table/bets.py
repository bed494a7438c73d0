"""Betting between rounds: the rack of chips, the chosen circle, typed amounts and side bets."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.reactive import var

from bj_tui.game import chips
from bj_tui.game.bets import SPOTS, bets_in, check_chips
from bj_tui.game.events import Kind
from bj_tui.game.money import DOLLAR
from bj_tui.game.position import Phase
from bj_tui.keymap import Keys
from bj_tui.parsing.amounts import MAX_BET_WORDS, read_money
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.ui.dialogs import Prompt
from bj_tui.ui.input.keys import key_for
from bj_tui.ui.messages import ChipsShown
from bj_tui.ui.table.notices import Lifetime, Topic
from bj_tui.ui.table.part import ChangeRequested, TableChange, TablePart
from bj_tui.ui.table.side_bets import SideBetsDialog
from bj_tui.ui.widgets.betting import BET_CHANGES, CHIP_OF, ChipRack
from bj_tui.ui.widgets.text import Note
from bj_tui.ui.widgets.text_input import DIGITS
from bj_tui.wording import play
from bj_tui.wording.friends import next_bet
from bj_tui.wording.language import _
from bj_tui.wording.side_bets import side_bet_cost, side_bet_name

_MIDDLE = 1
_CHOOSING_A_CIRCLE = (chips.unchanged, chips.open_spot)
_SIDE_BET_CHIP = 5 * DOLLAR


class Bets(TablePart):
    """Shows the rack of chips, and asks for each change to the bet."""

    FOR_THE_FELT = {"shown_circle": "circle"}

    shown_circle: var[int | None] = var(None, init=False)
    """The circle that takes the next chip, or None while there are cards on the felt instead."""

    def __init__(self, first: View, keys: Keys) -> None:
        super().__init__(id="bets")
        self._keys, self._has_one_spot = keys, first.has_one_spot
        self._circle = next((each for each in (_MIDDLE, 0, 2) if first.circles[each]), _MIDDLE)
        self._has_added_chips = False  # since the deal, or since this circle was opened
        self._side_bets: SideBetsDialog | None = None
        self.set_reactive(Bets.shown_circle, None if first.position.hands else self._circle)

    def compose(self) -> ComposeResult:
        yield ChipRack(self._keys, has_one_spot=self._has_one_spot)

    def on_show(self) -> None:
        self.post_message(ChipsShown())

    def watch_view(self, view: View) -> None:
        if view.event:
            return
        if self._side_bets:
            self._side_bets.view = view
        is_betting = view.position.phase is Phase.BETTING and not view.position.is_broke
        if is_betting and (notice := play.betting_notice(view)):
            self.tell(Topic.BET, Note(body=notice))

    async def before_showing(self, change: TableChange) -> None:
        if Kind.BETS_DOWN in change.kinds:
            self.shown_circle, self._has_added_chips = None, False
        elif change.is_own and Kind.MOVE not in change.kinds:  # a bet, a rebuy or a fresh shoe
            self.show_circles()

    def after_showing(self, change: TableChange) -> None:
        after = change.after
        if after.position.active is not None and change.is_own and not change.kinds:
            self.reply(next_bet(after))

    def show_circles(self) -> None:
        """Clear the last round's cards from the felt, and show the betting circles."""
        if self.view.position.phase is Phase.BETTING:  # or a watcher has bet on the next round
            self.shown_circle = self._circle

    def change(self, change: chips.BetChange | None) -> None:
        """Apply a change to the chosen circle. None, from a cancelled dialog, does nothing."""
        if change:
            circle, self._has_added_chips = self._circle, change not in _CHOOSING_A_CIRCLE
            self.post_message(ChangeRequested(lambda table: table.change_bet(change, circle)))

    def run_command(self, name: str) -> None:
        """Apply one of the betting commands. A first chip replaces the table's preset minimum."""
        is_first_chip = name in CHIP_OF and not self._has_added_chips
        self.change(chips.first_chip(CHIP_OF[name]) if is_first_chip else BET_CHANGES[name][0])

    @work(group="side bets")
    async def add_side_bet_chip(self, name: str) -> None:
        """Put a chip on a side bet and say what it costs. One at its limit is taken off instead."""
        cost = await asyncio.to_thread(side_bet_cost, name, self.view.position.rules.decks)

        def add_chip(table: TableService) -> list[View]:
            view = table.view
            staked, limit = view.side_bets.get(name, 0), min(bets_in(view.circles), default=0)
            amount = 0 if staked >= limit > 0 else min(staked + _SIDE_BET_CHIP, limit or DOLLAR)
            return table.side_bet(name, amount)

        sentence = _("{side_bet}: {edge}. Click here, or press {key}, for more.").format(
            side_bet=side_bet_name(name), edge=cost, key=key_for("side_bets", self._keys)
        )
        self.tell(
            Topic.BET, Note(body=sentence, action=f"screen.side_bets({name!r})"), Lifetime.ROUND
        )
        self.post_message(ChangeRequested(add_chip))

    def undo(self) -> None:
        """Take back the last change to the bet."""
        circle = self._circle
        self.post_message(ChangeRequested(lambda table: table.undo_bet(circle)))

    def step(self, step: int) -> None:
        """Choose the circle to the left (-1) or to the right (1)."""
        self._circle = min(max(self._circle + step, 0), SPOTS - 1)
        self.change(chips.unchanged)

    def open_circle(self, circle: int) -> None:
        """Choose a circle, and put the minimum in it if it is empty."""
        self._circle = circle
        if any(self.view.circles) and not self.view.circles[circle]:
            note = Note(body=_("Each circle with chips is dealt a hand of its own."))
            self.tell(Topic.BET, note, Lifetime.ROUND)
        self.change(chips.open_spot)

    def ask_for_amount(self) -> None:
        """Open the dialog in which a bet is typed. Refuse if no bet can be made now."""
        view, circle = self.view, self._circle

        def read(text: str) -> chips.BetChange:
            is_most = text.strip().lower() in MAX_BET_WORDS
            change = chips.most if is_most else chips.exactly(read_money(text))
            check_chips(view.position, bets_in(change(view.position, view.circles, circle)))
            return change

        check_chips(view.position, ())
        shortcuts: dict[str, tuple[str, chips.BetChange]] = {"max": (_("Max"), chips.most)}
        if not view.has_one_spot:
            shortcuts["all"] = _("Every spot"), chips.on_every_spot
        prompt = Prompt[chips.BetChange](
            play.betting_prompt(view), read, keypad=DIGITS, shortcuts=shortcuts
        )
        self.app.push_screen(prompt, self.change)

    def open_side_bets(self, name: str | None = None) -> None:
        """Open the side bets' dialog at this one. Refuse if no bet can be made now."""
        check_chips(self.view.position, ())
        self.show_circles()
        name = name or self.view.position.rules.side_bets[0]
        self._side_bets = SideBetsDialog(self.view, name, self._keys, self.post_message)
        self.app.push_screen(self._side_bets, self._forget_side_bets)

    def _forget_side_bets(self, _result: None) -> None:
        self._side_bets = None
