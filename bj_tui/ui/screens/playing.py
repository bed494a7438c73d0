"""Betting and playing: turns commands into requests to the table service, and shows the views."""

from time import monotonic

from bj_tui.game.events import Kind
from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.position import Action, Phase
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.rail import draw_top_bar
from bj_tui.ui.dealing import Dealing
from bj_tui.ui.keys import CLICK, command_for
from bj_tui.ui.scene import Scene
from bj_tui.ui.screens.felt import FeltPage
from bj_tui.ui.screens.page import MOVES
from bj_tui.wording import play
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, read_money


class PlayingPage(FeltPage):
    def __init__(self, table: TableService) -> None:
        super().__init__()
        self._dealing = Dealing(self, self._show_frame, self._show_outcome)
        self._take_seat(table)

    def _take_seat(self, table: TableService) -> None:
        self.table, self.view = table, table.view
        self.message, self._refused, self._events = "", False, list[Kind]()
        self._at_circles = not self.view.round
        self._spot = next((spot for spot in (1, 0, 2) if self.view.circles[spot]), 1)
        self._shown_since = monotonic()

    def current_scene(self) -> Scene:
        casino = self.app.casino
        return Scene(
            self.view,
            casino.settings,
            casino.config.keys,
            dealing=bool(self._dealing),
            at_circles=self._at_circles,
            spot=self._spot,
            message=self.message,
            refused=self._refused,
            news=play.news(self.view, [] if self._dealing or self._at_circles else self._events),
        )

    def draw_top(self, canvas: Canvas) -> None:
        draw_top_bar(canvas, self.current_scene())

    def command_for(self, key: str) -> str | None:
        return command_for(key, self.app.casino.config.keys)

    def receive(self, command: str | None, key: str, time: float) -> None:
        admitted = self.app.repeats.admits(key if key.startswith(CLICK) else command or key, time)
        if command == "quit":
            self.do_quit()
        elif admitted and self._dealing:
            self.app.repeats.block()
            self._dealing.finish()
        elif admitted and command and (command not in (*MOVES, "deal") or self._was_shown(time)):
            self.perform(command)

    def _was_shown(self, time: float) -> bool:
        """Whether the decision in view had been painted when a key was pressed."""
        painted = self.felt.painted
        return time >= self._shown_since and bool(
            painted and painted.view.position == self.view.position
        )

    def perform(self, command: str) -> None:
        self.message, self._refused = "", False
        super().perform(command.replace("chip_", "chip "))

    def refuse_briefly(self, reason: str) -> None:
        self.message, self._refused = reason, True

    def play_out(self, views: list[View]) -> None:
        before, after = self.view, self.table.view
        if _turn(before) != _turn(after):
            self.app.repeats.block()
        self._at_circles = False
        self._events = [view.event.kind for view in views if view.event]
        self._dealing.start(views, self.app.casino.settings.dealing_speed)

    def decision_shown(self) -> None:
        """The cards have stopped moving."""

    def _show_frame(self, view: View) -> None:
        self.view = view
        self.redraw()

    def _show_outcome(self) -> None:
        self.view, self._shown_since = self.table.view, monotonic()
        self.redraw()
        self.decision_shown()

    def do_move(self, action: str) -> None:
        self.play_out(self.table.act(Action(action)))

    def do_deal(self) -> None:
        if self.view.position.is_broke:
            from bj_tui.ui.screens.dialogs import Confirm

            question = _("Buy in again for {amount}?").format(amount=money(self.view.buy_in))
            self.app.push_screen(
                Confirm(question, _("Rebuy"), lambda: self._at_the_circles(self.table.rebuy()))
            )
        else:
            self.play_out(self.table.deal())

    def do_chip(self, dollars: str) -> None:
        self._bet(self.view.circles[self._spot] + int(dollars) * DOLLAR)

    def do_more(self) -> None:
        position, bet = self.view.position, self.view.circles[self._spot]
        free = (position.bankroll - sum(self.view.circles)) // DOLLAR * DOLLAR
        room = min(position.rules.max_cents - bet, free)
        self._bet(bet + (min(position.rules.min_cents, room) or DOLLAR))

    def do_less(self) -> None:
        minimum, bet = self.view.position.rules.min_cents, self.view.circles[self._spot]
        self._bet(max(bet - minimum, minimum) if bet > minimum else 0)

    def do_clear(self) -> None:
        """This spot, or if it is empty, all of them."""
        if self.view.circles[self._spot]:
            self._bet(0)
        else:
            self._at_the_circles(self.table.place((0, 0, 0)))

    def do_type_bet(self) -> None:
        from bj_tui.ui.screens.dialogs import NumberPrompt

        def submit(text: str) -> None:
            bet, minimum = read_money(text), self.view.position.rules.min_cents
            if bet < minimum:
                raise Refusal(Reason.BET_BELOW_MINIMUM, minimum_cents=minimum)
            self._bet(bet)

        self.do_spot(str(self._spot))
        self.app.push_screen(NumberPrompt(play.betting_prompt(self.view), submit))

    def do_spot(self, spot: str) -> None:
        if self.view.position.phase is not Phase.BETTING:
            raise Refusal(Reason.ROUND_IN_PLAY)
        self._spot, self._at_circles = int(spot), True

    def do_spots(self) -> None:
        self.do_spot(str((self._spot + self._at_circles) % len(self.view.circles)))

    def do_left(self) -> None:
        self.do_spot(str(max(self._spot - 1, 0)))

    def do_right(self) -> None:
        self.do_spot(str(min(self._spot + 1, len(self.view.circles) - 1)))

    def do_circle(self, spot: str) -> None:
        """A click on an empty circle opens it with the minimum."""
        self.do_spot(spot)
        if not self.view.circles[self._spot]:
            self.do_more()

    def do_help(self) -> None:
        from bj_tui.ui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.view))

    def _bet(self, amount: Cents) -> None:
        circles = tuple(
            amount if spot == self._spot else bet for spot, bet in enumerate(self.view.circles)
        )
        self._at_the_circles(self.table.place(circles))

    def _at_the_circles(self, views: list[View]) -> None:
        self.view, self._at_circles = views[-1], True
        self.redraw()


def _turn(view: View) -> tuple[object, ...]:
    position = view.position
    return view.round, position.phase, position.active, len(position.hands)
