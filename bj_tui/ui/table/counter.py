"""What a card counter does at the table: follows a ramp, watches rounds, and takes count checks."""

from functools import partial
from random import Random

from textual import work
from textual.message import Message
from textual.timer import Timer

from bj_tui.game.bets import bets_in
from bj_tui.game.events import Kind
from bj_tui.game.position import Phase
from bj_tui.keymap import Keys
from bj_tui.services.coaching import Coaching
from bj_tui.services.table import TableService
from bj_tui.services.view import View
from bj_tui.training.checks import what_to_ask
from bj_tui.training.counting import SYSTEMS
from bj_tui.ui.dialogs import Prompt
from bj_tui.ui.input.keys import key_for
from bj_tui.ui.table.notices import Lifetime, Topic, Urgency
from bj_tui.ui.table.pace import TIME_TO_COUNT
from bj_tui.ui.table.part import ChangeRequested, PlayRequested, TableChange, TablePart
from bj_tui.ui.widgets.text import Note
from bj_tui.ui.widgets.text_input import SIGNED_NUMBERS
from bj_tui.wording import counter as words
from bj_tui.wording.advice import ramp_advice
from bj_tui.wording.numbers import read_count

_COUNT_CHECK_CHANCE = 0.2


class CardCounter(TablePart):
    """Has nothing of its own to show: it speaks through the line of messages and a dialog."""

    class CheckStarted(Message):
        """A count check has begun, so the last round's cards must go to the tray."""

    def __init__(self, first: View, coaching: Coaching, keys: Keys, chance: Random) -> None:
        super().__init__(classes="unseen")
        self._coaching, self._keys, self._chance = coaching, keys, chance
        self._checked_round = first.round
        self._is_watching_on = False
        self._next_round: Timer | None = None

    def use_coaching(self, coaching: Coaching) -> None:
        """Follow a change of settings."""
        self._coaching = coaching
        self.tell(Topic.RAMP, self._ramp_note())

    # The ramp

    def watch_view(self) -> None:
        if (note := self._ramp_note()).body:
            self.tell(Topic.RAMP, note)

    async def before_showing(self, change: TableChange) -> None:
        if change.kinds[:1] == [Kind.BETS_DOWN] and not change.before.is_in_tournament:
            bets = () if change.after.position.is_watched else bets_in(change.before.circles)
            if (missed := self._coaching.missed_bet(change.before.position, bets)) is not None:
                note = Note(body=words.off_the_ramp(missed, self._coaching.settings))
                self.tell(Topic.COACH, note, Lifetime.ROUND, change.after, Urgency.CORRECTION)

    def _ramp_note(self) -> Note:
        """Return what the ramp calls for and how to sit a round out, if it is time to bet."""
        position, settings = self.view.position, self._coaching.settings
        is_betting = position.phase is Phase.BETTING and not (self.view.event or position.is_broke)
        follows_ramp = settings.is_counting and not self.view.is_in_tournament
        if not (is_betting and follows_ramp) or self._is_watching_on:
            return Note()
        bet, sentences, action = self._coaching.advised_bet(position), [], ""
        if bet is not None:
            sentences.append(words.ramp_in_full(bet, settings, position.rules))
        if bet == 0 or position.is_watched:
            keys = key_for("watch", self._keys), key_for("watch_on", self._keys)
            sentences.append(words.how_to_watch(*keys))
            action = "screen.watch"
        return Note(body=" ".join(sentences), action=action)

    # Watching

    def sit_out_round(self) -> None:
        """Let a round be dealt without the player, unless a count check comes first."""
        if not self.ask_count_check_if_due():
            self._request_round()

    def start_watching(self) -> None:
        """Watch round after round, until the ramp rises, the shoe ends, or the player acts."""
        self._is_watching_on = True
        note = Note(body=words.watching_on(self._coaching.settings))
        self.tell(Topic.WATCHING, note, Lifetime.TABLE, urgency=Urgency.CORRECTION)
        self._request_round()

    def stop_watching(self) -> bool:
        """Stop watching round after round. Return whether the player had been."""
        was_watching, self._is_watching_on = self._is_watching_on, False
        if was_watching:
            if self._next_round:
                self._next_round.stop()
            self.tell(Topic.WATCHING, Note())
            self.tell(Topic.RAMP, self._ramp_note())
        return was_watching

    def after_showing(self, change: TableChange) -> None:
        if not (self._is_watching_on and Kind.SETTLE in change.kinds):
            return
        position = change.after.position
        has_risen = self._coaching.ramp_has_risen(position)
        if not (has_risen or change.after.shuffled):
            self._next_round = self.set_timer(TIME_TO_COUNT, self._request_round)
            return
        self.stop_watching()
        if has_risen and not self._coaching.settings.advises:
            self.reply(ramp_advice(self._coaching.ramp_bet(position) or 0))

    def _request_round(self) -> None:
        self.post_message(PlayRequested(TableService.watch))

    # Count checks

    def ask_count_check_if_due(self) -> bool:
        """Sometimes ask for the count before a new round. Return whether it is being asked."""
        settings, view = self._coaching.settings, self.view
        is_between_rounds = view.position.phase is Phase.BETTING and not view.position.is_broke
        if not (settings.count_checks and is_between_rounds) or settings.count or view.shuffled:
            return False
        if view.is_in_tournament:
            return False
        is_new, self._checked_round = view.round != self._checked_round, view.round
        if is_due := is_new and self._chance.random() < _COUNT_CHECK_CHANCE:
            self._ask_count_check(view)
        return is_due

    @work
    async def _ask_count_check(self, asked_at: View) -> None:
        # The running count is corrected before the true count is asked, so one slip is not two.
        system, verdict = SYSTEMS[self._coaching.settings.count_system], Note()
        self.post_message(self.CheckStarted())
        for asked in what_to_ask(system):
            question = f"{verdict.heading} {verdict.body}\n{words.count_check(asked, system)}"
            prompt = Prompt(question.strip(), read_count, keypad=SIGNED_NUMBERS).add_class(
                "-at-foot"
            )
            if (answer := await self.app.push_screen_wait(prompt)) is None:
                break
            check = self._coaching.check_count(asked, answer, asked_at.position)
            self.post_message(ChangeRequested(partial(TableService.record_check, check=check)))
            verdict = Note(*words.verdict(check))
            self.tell(Topic.COACH, verdict, Lifetime.ROUND, urgency=Urgency.CORRECTION)
