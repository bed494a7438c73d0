"""The buttons that play: the action bar, and the questions that are put on the felt."""

from collections.abc import Hashable
from typing import Any

from textual.app import App, ComposeResult
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.reactive import var
from textual.widgets import Button

from bj_tui.game.bets import bets_in, seats_for
from bj_tui.game.position import PLAY_ACTIONS, QUESTIONS, Action, Phase
from bj_tui.keymap import Keys
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.compat import FewLooks, Unscrolled
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.input.queue import TABLE_BUTTON
from bj_tui.wording.language import N_, _, pgettext
from bj_tui.wording.numbers import money
from bj_tui.wording.play import ACTION_NAMES, action_name

PLAYS = "plays"
"""The CSS class of a button that deals or moves, and so works only on a painted decision."""

MOVE_BINDINGS = [
    *(command(action, f"move('{action}')", name) for action, name in ACTION_NAMES.items()),
    command("insure_all", "move('insure', True)", N_("Yes, on every spot")),
    command("decline_all", "move('decline', True)", N_("No, on every spot")),
]


def deal_key(keys: Keys, app: App[Any]) -> str:
    """Return the label of the key that deals, for a button."""
    is_enter = keys["deal"][0] == "enter" and not app.has_class("-ascii")
    return "⏎" if is_enter else key_for("deal", keys)


class TableButton(FewLooks, Button, inherit_css=False):
    """A button that shows its key, and runs the same action of the screen as that key does.

    It does not inherit Button's sixty rules of style, because it is restyled on every move.
    """

    FOCUS_ON_CLICK = False  # so that Enter goes on dealing

    def __init__(
        self, id: str, key: str, label: str | Content, action: str, *, plays: bool = False
    ) -> None:
        super().__init__(Content(), id=id, action=f"screen.{action}")
        self.add_class(TABLE_BUTTON, *[PLAYS] * plays, update=False)
        self.active_effect_duration = 0  # a flash would cost two more paints
        self._key, self._detail = key, ""
        self._words = Content(label) if isinstance(label, str) else label
        self._shown: tuple[str, str, bool, bool] | None = None
        self.set_reactive(Button.label, self._faces()[0])

    def show(
        self, label: str, detail: str = "", *, is_open: bool = True, is_suggested: bool = False
    ) -> None:
        """Update the button. One that is not open is dimmed, but a click on it still says why."""
        if self._shown == (label, detail, is_open, is_suggested):
            return
        self._shown, self.can_focus = (label, detail, is_open, is_suggested), is_open
        self._words, self._detail = Content(label), detail
        classes = {"-off": not is_open, "-suggested": is_open and is_suggested}
        self.update_classes(classes, animate=False)
        self.set_reactive(Button.label, self._faces()[0])  # which gives an automatic width
        self.refresh()

    @property
    def content_key(self) -> Hashable:
        return self._shown, self.screen.classes

    def render(self) -> Content:
        width, height = self.size.width - 2 * self.styles.line_pad, self.size.height
        for face in (faces := self._faces()):
            lines = face.split("\n")
            if len(lines) <= height and all(line.cell_length <= width for line in lines):
                return face
        return faces[-1]

    def _faces(self) -> list[Content]:
        """Return the ways to label the button, the fullest first."""
        key_style = "" if {"-off", "-suggested"} & self.classes else "bold $button-key"
        key = Content.assemble((self._key, key_style), " " if self._key else "")
        words, detail = self._words, self._detail
        if words.spans:  # a chip: on a phone its colour fills the button, and would hide a key
            is_phone = self.is_mounted and self.screen.has_class("-phone")
            return [words[1:-1]] if is_phone else [key + words, words, words[1:-1]]
        faces = [words + f" {detail}", words + f"\n{detail}"] if detail else []
        return [each for face in (*faces, words) for each in (key + face, face)]


class Controls(Unscrolled):
    """Holds the rack of chips and the action bar."""


class ActionBar(Horizontal):
    """The five moves and Deal. No move ever lies where Deal does, so a second tap plays none."""

    view: var[View] = var(EMPTY_VIEW, init=False)
    suggested: var[tuple[Action, ...]] = var((), init=False)

    def __init__(self, keys: Keys) -> None:
        super().__init__(id="actions")
        self._keys = keys
        self._make_buttons()

    def compose(self) -> ComposeResult:
        yield Container(*self._moves.values(), id="moves")
        yield self._deal

    async def recompose(self) -> None:
        self._make_buttons()
        await super().recompose()
        self._show()

    def _make_buttons(self) -> None:
        keys = self._keys
        self._moves = {
            action: TableButton(
                action, key_for(action, keys), action_name(action), f"move('{action}')", plays=True
            )
            for action in PLAY_ACTIONS
        }
        for action, button in self._moves.items():  # as between rounds, which saves restyling them
            button.show(action_name(action), is_open=False)
        self._deal = TableButton("deal", deal_key(keys, self.app), _("Deal"), "deal", plays=True)

    def watch_view(self) -> None:
        self._show()

    def watch_suggested(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        position, bets = self.view.position, bets_in(self.view.circles)
        is_up_to_me = not (self.view.event or self.view.is_waiting)
        self.set_class(is_up_to_me and position.phase in QUESTIONS, "-asking")
        for action, button in self._moves.items():
            is_open = is_up_to_me and not position.objection(action)
            button.show(action_name(action), is_open=is_open, is_suggested=action in self.suggested)
        # Only on a phone does the rack take the moves' place, and a change of class is slow.
        self.set_class(takes_bets(self.view) and self.screen.has_class("-phone"), "-betting")
        is_between_rounds = is_up_to_me and position.phase is Phase.BETTING
        deal = _("Ready") if self.view.shared else _("Deal")
        if tournament := self.view.running_tournament:
            deal = pgettext("verb", "Bet")
            is_between_rounds &= tournament.is_own_turn_to_bet
        if self.view.may_join_tournament and not self.view.event:
            self._deal.show(_("Join"), is_suggested=True)
        elif is_between_rounds and self.view.is_over:
            self._deal.show(_("Result") if self.view.tournament else _("Score"), is_suggested=True)
        elif is_between_rounds and position.is_broke:
            self._deal.show(_("Rebuy"), money(self.view.buy_in), is_suggested=True)
        elif is_between_rounds and bets and min(bets) >= position.rules.min_cents:
            stake = sum(seat.stake for seat in seats_for(bets, self.view.side_bets))
            self._deal.show(deal, money(stake), is_suggested=True)
        else:
            self._deal.show(deal, is_open=False)


def takes_bets(view: View) -> bool:
    """Return whether the player may change their bet now, so that the rack of chips is shown."""
    position = view.position
    if view.is_in_tournament:
        own = view.running_tournament and view.running_tournament.own
        if not own or own.bet:
            return False
    return position.phase is Phase.BETTING and not (view.event or view.day or position.is_broke)


class Answers(Horizontal):
    """The buttons that answer an offer of insurance or of early surrender.

    No other control lies where these do, so a second click on another button cannot answer.
    """

    view: var[View] = var(EMPTY_VIEW, init=False)
    suggested: var[tuple[Action, ...]] = var((), init=False)

    def __init__(self, keys: Keys) -> None:
        super().__init__(id="answers", classes="answers")
        self._keys = keys
        self._offered: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        for name, label in self._offered.items():
            action = next(each.action for each in MOVE_BINDINGS if each.id == name)
            button = TableButton(name, key_for(name, self._keys), label, action, plays=True)
            button.show(label, is_suggested=name in self.suggested)
            yield button

    def watch_view(self, view: View) -> None:
        offered = _answers(view)
        self.display = bool(offered)
        self.set_class(len(offered) > 2, "-four")
        if offered and offered != self._offered:  # else the last question's buttons serve again
            self._offered = offered
            self.refresh(recompose=True)

    def watch_suggested(self) -> None:
        for button in self.query_children(TableButton):
            if label := self._offered.get(str(button.id)):
                button.show(label, is_suggested=button.id in self.suggested)


def _answers(view: View) -> dict[str, str]:
    position = view.position
    if view.event or view.is_waiting:
        return {}
    if position.phase not in QUESTIONS:
        return {}
    answers: dict[str, str] = {action: action_name(action, position) for action in position.actions}
    if len(position.own_hands) == 1:
        return answers
    if position.phase is Phase.SURRENDER:
        return answers | {"insure_all": _("Surrender all"), "decline_all": _("Play all")}
    return answers | {"insure_all": _("Insure all"), "decline_all": _("Insure none")}
