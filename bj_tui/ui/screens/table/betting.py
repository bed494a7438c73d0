"""Between rounds: the chips in the circles, side bets, and a rebuy."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import work

from bj_tui.game import chips
from bj_tui.game.bets import SPOTS, bets_in, check_chips
from bj_tui.game.events import Kind
from bj_tui.game.money import Cents
from bj_tui.game.position import Phase
from bj_tui.reading.amounts import THE_MOST, read_money
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.ui.keys import command
from bj_tui.ui.screens.play import PlayScreen
from bj_tui.ui.widgets.betting import BET_CHANGES, BettingCircle, ChipRack, SideCircle
from bj_tui.wording import play
from bj_tui.wording.language import N_, _


class BettingScreen(PlayScreen):
    BINDINGS = [
        *(command(name, f"bet('{name}')", label) for name, (_change, label) in BET_CHANGES.items()),
        command("undo", "undo", N_("Take back a chip")),
        command("type_bet", "type_bet", N_("Type a bet")),
        command("left", "step(-1)", N_("Bet on the spot to the left")),
        command("right", "step(1)", N_("Bet on the spot to the right")),
        command("side_bets", "side_bets", N_("Side bets")),
    ]

    def sit_down(self, table: TableService) -> None:
        super().sit_down(table)
        view = self.view
        self._chosen_spot = next((spot for spot in (1, 0, 2) if view.circles[spot]), 1)
        self.set_reactive(PlayScreen.spot, None if view.position.hands else self._chosen_spot)

    def played(self, before: View, views: Sequence[View]) -> None:
        first = views[0].event
        if any(view.event and view.event.kind is Kind.BETS_DOWN for view in views):
            self.spot = None
        elif not (first and first.action):  # a rebuy, a fresh shoe, or being ready
            self.show_circles()

    def show_circles(self) -> None:
        """The last round's cards go to the tray."""
        self.spot = self._chosen_spot

    def action_bet(self, name: str) -> None:
        self._change_bet(BET_CHANGES[name][0])

    def action_undo(self) -> None:
        self._bet(partial(self._table.undo_bet, self._chosen_spot))

    def action_step(self, step: int) -> None:
        self._chosen_spot = min(max(self._chosen_spot + step, 0), SPOTS - 1)
        self._change_bet(chips.unchanged)

    def action_type_bet(self) -> None:
        from bj_tui.ui.dialogs import Prompt
        from bj_tui.ui.widgets.entry import DIGITS

        view, spot = self.latest_view, self._chosen_spot

        def read(text: str) -> chips.BetChange:
            is_most = text.strip().lower() in THE_MOST
            change = chips.most if is_most else chips.exactly(read_money(text))
            check_chips(view.position, bets_in(change(view.position, view.circles, spot)))
            return change

        with self.explaining():
            check_chips(view.position, ())
            more: dict[str, tuple[str, chips.BetChange]] = {"max": (_("Max"), chips.most)}
            if not view.has_one_spot:
                more["all"] = _("Every spot"), chips.on_every_spot
            prompt = Prompt[chips.BetChange](
                play.betting_prompt(view), read, keypad=DIGITS, shortcuts=more
            )
            self.app.push_screen(prompt, self._change_bet)

    def action_side_bets(self, name: str | None = None) -> None:
        from bj_tui.ui.screens.table.side_bets import SideBetsDialog

        view = self.latest_view
        name = name or view.position.rules.side_bets[0]
        with self.explaining():
            check_chips(view.position, ())
            self.show_circles()
            self.app.push_screen(SideBetsDialog(view, name, self._keys, self._place_side_bet))

    def action_deal(self) -> None:
        self.play(self._table.rebuy if self.view.position.is_broke else self._table.deal)

    def on_rebuy_chosen(self) -> None:
        self.play(self._table.rebuy)

    def on_chip_rack_changed(self, message: ChipRack.Changed) -> None:
        self._change_bet(message.change)

    def on_chip_rack_undone(self) -> None:
        self.action_undo()

    def on_chip_rack_typing_wanted(self) -> None:
        self.action_type_bet()

    def on_betting_circle_chosen(self, message: BettingCircle.Chosen) -> None:
        self._chosen_spot = message.spot
        self._change_bet(chips.open_spot)

    def on_side_circle_chosen(self, message: SideCircle.Chosen) -> None:
        self.action_side_bets(message.name)

    def on_seat_chosen(self) -> None:
        if self.view.position.phase is Phase.BETTING:
            self._change_bet(chips.unchanged)

    def _change_bet(self, change: chips.BetChange | None) -> None:
        if change:
            self._bet(partial(self._table.change_bet, change, self._chosen_spot))

    @work(group="table")
    async def _bet(self, request: Callable[[], list[View]]) -> None:
        with self.explaining():
            await self._place(request)

    async def _place_side_bet(self, name: str, amount: Cents) -> View:
        await self._place(partial(self._table.side_bet, name, amount))
        return self.view

    async def _place(self, request: Callable[[], list[View]]) -> None:
        async with self.turn:
            views = await self.wait_for_saves(request)
            if views[-1].event:  # friends' moves, which came in with the answer
                await self.show_granted(views)
                return
            self.news = ""
            self.show_circles()
            self.show_latest()
