"""The dialog for side bets: a pay table and its house edge, with the chips underneath."""

from asyncio import Event, to_thread
from collections.abc import Callable

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.reactive import var
from textual.widgets import Button, Static

from bj_tui.game.bets import bets_in
from bj_tui.game.money import CHIPS, Cents
from bj_tui.keymap import Keys
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.dialogs import Dialog
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.table.part import ChangeRequested, Request
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.betting import chip_button, chip_command
from bj_tui.ui.widgets.buttons import TableButton
from bj_tui.wording import side_bets as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money


class SideBetsDialog(Dialog[None]):
    """Has a tab for each side bet. Its requests go to `send`, and it is given each new view."""

    CSS_PATH = [*Dialog.CSS_PATH, STYLES / "side_bets.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [
        *(command(chip_command(chip), f"add({chip})") for chip in CHIPS),
        command("clear", "clear"),
        command("side_bets", "step(1)"),
        Binding("right", "step(1)"),
        Binding("left", "step(-1)"),
        Binding("down", "scroll(1)"),
        Binding("up", "scroll(-1)"),
        Binding("enter", "back"),
    ]

    view: var[View] = var(EMPTY_VIEW, init=False)

    def __init__(
        self, view: View, name: str, keys: Keys, send: Callable[[ChangeRequested], object]
    ) -> None:
        super().__init__()
        self.set_reactive(SideBetsDialog.view, view)
        self._chosen, self._keys, self._send = name, keys, send
        self._costs: dict[str, str] = {}
        self._costs_known = Event()
        self._tabs = {
            name: TableButton(f"tab-{number}", "", "", f"choose({number})")
            for number, name in enumerate(view.position.rules.side_bets)
        }
        self._meaning, self._cost = Static(id="meaning"), Static(id="cost")
        self._pays, self._error = Container(id="pays"), Static(id="error")

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog"):
            yield HorizontalGroup(*self._tabs.values(), id="tabs")
            yield VerticalScroll(self._meaning, self._pays, self._cost, id="about-side-bet")
            with HorizontalGroup(id="side-bet-chips"):
                yield from (chip_button(chip, self._keys, f"add({chip})") for chip in CHIPS)
                yield TableButton("clear", key_for("clear", self._keys), _("Clear"), "clear")
            yield self._error
            yield HorizontalGroup(Button(_("OK"), id="cancel"), classes="buttons")

    def on_mount(self) -> None:
        self._choose(self._chosen)
        self._find_costs()

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        self._error.update(Content(text))

    def action_step(self, step: int) -> None:
        names = list(self._tabs)
        self._choose(names[(names.index(self._chosen) + step) % len(names)])

    def watch_view(self) -> None:
        self._show_stakes()

    def action_scroll(self, lines: int) -> None:
        self.query_one("#about-side-bet").scroll_relative(y=lines)

    def action_add(self, chip: Cents) -> None:
        name = self._chosen
        self._request(lambda table: table.side_bet(name, table.view.side_bets.get(name, 0) + chip))

    def action_clear(self) -> None:
        name = self._chosen
        self._request(lambda table: table.side_bet(name, 0))

    def action_choose(self, tab: int) -> None:
        self._choose(list(self._tabs)[tab])

    @work
    async def _request(self, request: Request) -> None:
        await self._costs_known.wait()  # no chip goes down before its edge is on show
        self._send(ChangeRequested(request))

    def _choose(self, name: str) -> None:
        self._chosen = name
        self._meaning.update(Content(words.side_bet_meaning(name)))
        self._cost.update(Content(self._costs.get(name, "")))
        self._pays.remove_children()
        for line, odds in words.pay_table(name):
            self._pays.mount(Static(Content(line)), Static(Content(odds), classes="odds"))
        self._show_stakes()

    def _show_stakes(self) -> None:
        view = self.view
        for name, tab in self._tabs.items():
            tab.show(words.side_bet_name(name), is_suggested=name == self._chosen)
        stakes = _("On each spot: {amount}, of at most {limit}.").format(
            amount=money(view.side_bets.get(self._chosen, 0)),
            limit=money(min(bets_in(view.circles), default=0)),
        )
        self._error.update(Content.styled(stakes, "$foreground"))

    @work
    async def _find_costs(self) -> None:
        """Work out each side bet's edge, which takes a tenth of a second the first time."""
        decks = self.view.position.rules.decks
        for name in (self._chosen, *self._tabs):
            self._costs[name] = await to_thread(words.side_bet_cost_in_money, name, decks)
            self._cost.update(Content(self._costs.get(self._chosen, "")))
        self._costs_known.set()
