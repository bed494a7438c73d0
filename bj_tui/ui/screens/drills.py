"""A screen for each kind of question."""

from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from bj_tui.game.cards import DECK
from bj_tui.game.money import Cents
from bj_tui.game.position import Action
from bj_tui.parsing.amounts import read_stake
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.training.questions import BetQuestion, Countdown, HandQuestion, TrayQuestion
from bj_tui.ui.screens import drill_text as words
from bj_tui.ui.screens.drill import DrillScreen
from bj_tui.ui.widgets.buttons import MOVE_BINDINGS, ActionBar, Answers
from bj_tui.ui.widgets.drills import LooseCards, TrayToJudge
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text_input import DIGITS
from bj_tui.wording.language import _
from bj_tui.wording.numbers import percent


class HandsDrill(DrillScreen[HandQuestion]):
    """Asks for the move on a hand that lies on the real table: flash cards, and index plays."""

    BINDINGS = [*MOVE_BINDINGS]

    def stage(self) -> Widget:
        return Table(EMPTY_VIEW, Answers(self.keys), stakes=False)

    def replies(self) -> Widget:
        return ActionBar(self.keys)

    def ask(self, question: HandQuestion) -> None:
        table, view = self.query_one(Table), View("", "", question.position, round=0)
        table.view = self.query_one(ActionBar).view = self.query_one(Answers).view = view
        count = words.count_shown(question.counted) if question.counted else ""
        self.offer("actions", Content.styled(count, "bold $accent"))

    def reveal(self, question: HandQuestion) -> None:
        self.query_one(Answers).view = EMPTY_VIEW  # which offers nothing to press

    def action_move(self, name: str, for_every_spot: bool = False) -> None:
        if self.question and not self.is_answered:
            position, action = self.question.position, Action(name)
            if for_every_spot:
                action = position.as_answer(action)
            with self.show_refusals():
                position.check(action)
                self.answer(action)


class TrayDrill(DrillScreen[TrayQuestion]):
    """Asks for the decks left and then the true count, or for an unbalanced count's landmarks."""

    def stage(self) -> Widget:
        return TrayToJudge(id="tray-to-judge")

    def ask(self, question: TrayQuestion) -> None:
        self.query_one(TrayToJudge).question = question
        self.offer("number", words.question_text(question))


class BetDrill(TrayDrill):
    """Shows a tray and a running count, and asks for the bet on the player's ramp."""

    KEYPAD = DIGITS

    def ask(self, question: TrayQuestion) -> None:
        super().ask(question)
        if isinstance(question, BetQuestion) and self.practice and not self.practice.run.answers:
            self.query_one("#feedback", Static).update(words.ramp_reminder(question.ramp))

    def read_reply(self, text: str) -> Cents:
        return read_stake(text)


class CountdownDrill(DrillScreen[Countdown]):
    """Turns over a deck, at a set pace or at the player's, and then asks for the running count."""

    STOPS_WHEN_RIGHT = True

    _pacer: Timer | None = None

    def stage(self) -> Widget:
        return LooseCards(id="cards")

    def ask(self, question: Countdown) -> None:
        assert self.practice is not None
        self._turned, self._seconds = 0, 0.0
        self.query_one(LooseCards).showing = (None,), words.card_values(self.practice.system)
        asked = _("Count from 0. A few cards are set aside, so the total is a surprise.")
        self.offer("going", asked, _("Start"))

    def seconds_taken(self) -> float:
        return self._seconds

    def reveal(self, question: Countdown) -> None:
        self.query_one(LooseCards).showing = question.held_out, ()

    def on_loose_cards_clicked(self) -> None:
        if not self.is_answered:
            self.action_go_on()

    def action_go_on(self) -> None:
        question = self.question
        if question is None or self.is_answered:
            super().action_go_on()
        elif not self._turned:
            self.asked_at = self.clock.monotonic()
            if pace := self.drill.deck_seconds * self.drill.at_a_time / len(DECK):
                self._pacer = self.set_interval(pace, lambda: self._turn(question))
            self.offer(None if pace else "going", label=_("Next"))
            self._turn(question)
        elif not self.drill.deck_seconds:
            self._turn(question)

    def _turn(self, question: Countdown) -> None:
        cards, groups = self.query_one(LooseCards), question.groups
        self._turned += 1
        if self._turned <= len(groups):
            cards.showing = groups[self._turned - 1], [percent(self._turned / len(groups))]
        elif self._turned == len(groups) + 1:
            if self._pacer:
                self._pacer.stop()
            self._seconds = self.clock.monotonic() - self.asked_at
            cards.showing = (None,) * len(question.held_out), ()
            self.offer("number", words.question_text(question))
