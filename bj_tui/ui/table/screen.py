"""The table screen: it composes the parts, hands each view down, and answers their messages."""

from functools import partial
from random import Random

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.containers import Horizontal
from textual.reactive import var
from textual.worker import Worker

from bj_tui.game import chips
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.tournament import DEFAULT_ROUNDS
from bj_tui.services.coaching import is_last_round_turn
from bj_tui.services.context import Context
from bj_tui.services.table import TableService
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.training.counting import SYSTEMS
from bj_tui.ui.destinations import Destination, offered
from bj_tui.ui.input.keys import name_of
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.table.coach import Coach
from bj_tui.ui.table.commands import TABLE_BINDINGS, is_available
from bj_tui.ui.table.footer_keys import keys_that_fit, relabelled
from bj_tui.ui.table.greeting import Arrival, greetings, heading_of
from bj_tui.ui.table.notices import Notice, Notices, Topic, Urgency
from bj_tui.ui.table.part import (
    ChangeRequested,
    NoticePosted,
    PlayRequested,
    TableChange,
)
from bj_tui.ui.table.parts import TableParts
from bj_tui.ui.table.playback import Playback
from bj_tui.ui.widgets.betting import BettingCircle, SideBetBox
from bj_tui.ui.widgets.buttons import ActionBar, Answers, Controls, takes_bets
from bj_tui.ui.widgets.footer import KeyFooter
from bj_tui.ui.widgets.picture import Picture
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text import Bankroll, MessageLine, Note, TopBar
from bj_tui.wording import play
from bj_tui.wording.friends import waiting
from bj_tui.wording.language import _

_POLL_SECONDS = 1  # to notice another login or a lost player, and to update the spare copy
_WARM_UP_SECONDS = 0.1  # NumPy loads after the first frame


class TableScreen(BaseScreen[None]):
    """Where the player's own game is played, alone or with friends."""

    AUTO_FOCUS = ""
    BINDINGS = TABLE_BINDINGS

    view: var[View] = var(EMPTY_VIEW, init=False)
    paid: var[float] = var(1.0, init=False)
    heading: var[tuple[str, str]] = var(("", ""), init=False)
    note: var[Note | None] = var(None, init=False)
    suggested: var[tuple[Action, ...]] = var((), init=False)

    def __init__(
        self, context: Context, table: TableService, chance: Random, *, offers_lesson: bool = False
    ) -> None:
        super().__init__()
        self._run_context, self._chance = context, chance
        self._keys = context.preferences.config.keys
        self.disable_messages(Worker.StateChanged)  # each could set off a paint of half a move
        self._set_up(table, Arrival.NEWCOMER if offers_lesson else Arrival.AT_LAUNCH)

    # Putting the table together

    def sit_at(self, table: TableService) -> None:
        """Leave the open table, and start afresh at this one."""
        self.playback.stop()
        self._set_up(table, Arrival.FROM_ANOTHER_TABLE)
        self.refresh(recompose=True)
        self.playback.await_paint()

    def _set_up(self, table: TableService, arrival: Arrival) -> None:
        self.table, self._arrival = table, arrival
        view, keys, context = table.view, self._keys, self._run_context
        self.playback = Playback(table, self, self, keys, context.clock)
        self._notices = Notices(view)
        self._parts = TableParts(context, table, self._chance)
        self._answers, self._message_line = Answers(keys), MessageLine()
        self._felt = Table(view, self._answers, one_spot=view.has_one_spot, talk=self._parts.talk)
        self._felt.set_class(self._parts.bets.shown_circle is not None, "-betting", update=False)
        self.set_reactive(TableScreen.view, view)
        self.set_reactive(TableScreen.paid, 1.0)
        self.set_reactive(TableScreen.heading, heading_of(view))
        self.set_reactive(TableScreen.suggested, ())

    def compose(self) -> ComposeResult:
        view, paid, suggested = TableScreen.view, TableScreen.paid, TableScreen.suggested
        for part in self._parts:
            part.data_bind(view).disable_messages(Worker.StateChanged)
        self._answers.data_bind(view, suggested)
        self._felt.data_bind(view, paid)
        standing = self._parts.daily or Bankroll(id="bankroll").data_bind(view, paid)
        yield TopBar(*self.heading, standing).data_bind(TableScreen.heading)
        yield Horizontal(self._felt, self._parts.coach.panel, id="room")
        yield self._message_line.data_bind(TableScreen.note)
        action_bar = ActionBar(self._keys).data_bind(view, suggested)
        yield Controls(self._parts.bets, action_bar, id="controls")
        placed = (self._parts.bets, self._parts.talk, standing)
        yield from (part for part in self._parts if part not in placed)
        yield KeyFooter()
        self.call_next(self._connect_parts)

    def _connect_parts(self) -> None:
        for part in self._parts:
            for name, felts_name in part.FOR_THE_FELT.items():
                self.watch(part, name, partial(self._set_on_felt, felts_name))
        if self._parts.last_round:
            self.watch(self._parts.last_round, "suggested", self._suggest)
        self.watch(self._parts.coach, "advice", self._suggest)
        self._apply_settings_to_felt()
        self._show_rack()
        self._greet()
        self.set_timer(_WARM_UP_SECONDS, self._warm_up)

    def _set_on_felt(self, name: str, value: object) -> None:
        setattr(self._felt, name, value)  # Textual takes 3 ms to inspect `setattr` itself

    def _warm_up(self) -> None:
        self.run_worker(self.table.prepare, thread=True)
        self._load_highlights_if_shown()

    def on_resize(self) -> None:
        self.refresh_bindings()
        self.call_after_refresh(self._load_highlights_if_shown)

    def _load_highlights_if_shown(self) -> None:
        if self.has_class("-vast", "-towering"):
            self._parts.records.load_highlights()

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll_if_idle)

    def apply_settings(self) -> None:
        """Follow a change of the table's settings."""
        self._apply_settings_to_felt()
        for part in self._parts:
            part.use_coaching(self.table.coaching)
        self.refresh_bindings()

    def _apply_settings_to_felt(self) -> None:
        settings, felt = self.table.coaching.settings, self._felt
        felt.totals, felt.judges_depth = settings.show_totals, settings.is_counting
        felt.counting = SYSTEMS[settings.count_system] if settings.count else None

    def retranslate(self) -> None:
        # The parts stay, with all that they remember. Only their words are made again.
        self._notices.withdraw(*Topic)
        self._greet()
        self.heading = heading_of(self.view)
        self.mutate_reactive(TableScreen.heading)
        self.mutate_reactive(TableScreen.view)
        for widget in (self._parts.bets, self._answers, self.query_one(ActionBar)):
            widget.refresh(recompose=True)
        for part in self._parts:
            part.retranslate()
        for picture in self.query(Picture):
            picture.redraw()
        self.refresh_bindings()
        self.update_node_styles()

    # Showing views

    async def before_showing(self, change: TableChange) -> None:
        if change.before.turn != change.after.turn:
            self.set_focus(None)
        for part in self._parts:
            await part.before_showing(change)

    def show_view(self, view: View, paid: float) -> None:
        self.paid, self.view = paid, view

    def watch_view(self, before: View, view: View) -> None:
        self._notices.move_to(view)
        self.note, self.heading = self._notices.line, heading_of(view)
        self._show_rack()
        if bool(before.running_tournament) != bool(view.running_tournament):
            self.refresh_bindings()

    def after_showing(self, change: TableChange) -> None:
        if change.is_own:
            self._withdraw(Topic.REPLY)
        if change.kinds:
            news = Note(body=play.news(change.after, change.kinds))
            self._post(Notice(Topic.DEALER, news, change.after))
        for part in self._parts:
            part.after_showing(change)
        if change.after.has_left:
            self.app.exit()

    def _show_rack(self) -> None:
        self._parts.bets.display = is_shown = takes_bets(self.view)
        self._message_line.set_class(not is_shown, "-alone")

    def _suggest(self) -> None:
        advice = self._parts.coach.advice
        in_last_round = self._parts.last_round.suggested if self._parts.last_round else ()
        self.suggested = (advice.best,) if advice else in_last_round

    def note_paint(self) -> None:
        self.playback.note_paint()

    def on_screen_resume(self) -> None:
        self.playback.await_paint()
        if self._parts.friends:
            self._parts.friends.note_activity()

    def on_screen_suspend(self) -> None:
        self._parts.counter.stop_watching()
        self.playback.hurry()
        self._withdraw(Topic.REPLY)

    # The line of messages

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        if is_warning:
            self._parts.counter.stop_watching()
        note = Note(body=text, is_warning=is_warning)
        self._post(Notice(Topic.REPLY, note, self.view, urgency=Urgency.REPLY))

    def on_notice_posted(self, message: NoticePosted) -> None:
        self._post(message.notice)

    def withdraw_lesson_offer(self) -> None:
        """Stop offering the lesson, because the player has been through it."""
        self._arrival = Arrival.AT_LAUNCH
        self._greet()

    def _greet(self) -> None:
        if self.view.round == self.table.rounds_on_arrival or self.view.is_resumed:
            is_counting = self.table.coaching.settings.is_counting  # a counter needs no tips
            arrival = Arrival.AT_LAUNCH if is_counting else self._arrival
            if self._is_new_guest:
                arrival = Arrival.NEW_GUEST
            for notice in greetings(self.view, self._keys, arrival):
                self._notices.post(notice)
        self.note = self._notices.line

    @property
    def _is_new_guest(self) -> bool:
        has_settled_in = self.table.settings.language != "auto" or self.view.result
        return self._run_context.is_guest and not has_settled_in

    def _post(self, notice: Notice) -> None:
        self._notices.post(notice)
        self.note = self._notices.line

    def _withdraw(self, topic: Topic) -> None:
        self._notices.withdraw(topic)
        self.note = self._notices.line

    # What the parts ask for

    def on_play_requested(self, message: PlayRequested) -> None:
        self.playback.play(message.request)

    def on_change_requested(self, message: ChangeRequested) -> None:
        self.playback.submit(message.request)

    def on_coach_advice_shown(self, message: Coach.AdviceShown) -> None:
        self.record_hint(message.position)

    def record_hint(self, position: Position) -> None:
        """Note that the player has been shown the right move for this position."""
        self.playback.submit(lambda table: table.record_hint(position))

    def on_card_counter_check_started(self) -> None:
        self._parts.bets.show_circles()

    def on_tournament_news_clear_felt_wanted(self) -> None:
        self._parts.bets.show_circles()

    async def on_tournament_news_ended(self) -> None:
        if self.view.shared:
            self._parts.bets.show_circles()
        if self.is_active and self.view.tournament:
            await self.run_action("app.open('result')")

    def propose_tournament(self, rounds: int = DEFAULT_ROUNDS) -> None:
        """Propose a tournament to the others at a shared table, or accept their proposal."""
        self.playback.submit(lambda table: table.propose_tournament(rounds))

    def on_friends_poll_wanted(self) -> None:
        self.playback.poll()

    def _poll_if_idle(self) -> None:
        if not self.playback.lock.locked():
            self.playback.poll()

    # Keys and clicks

    @property
    def destinations(self) -> list[Destination]:
        """What the menu and the command palette offer at this table."""
        return offered(
            is_counting=self.table.coaching.settings.is_counting,
            is_shared=self.view.shared is not None,
            is_guest=self._run_context.is_guest,
            is_in_tournament=self.playback.latest.is_in_tournament,
        )

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        bindings = super().active_bindings
        if self.table.settings.coach:
            bindings = relabelled(bindings, "coach", f"{_('Coach')} ✓")
        unlisted = {
            "watch": not self.view.shared,  # alone, only a counter sits out, and is told the key
            "say": not self.view.shared,
            "quit": self.has_class("-phone"),  # a thumb that misses Deal must not end the login
        }
        hidden = {name for name, is_hidden in unlisted.items() if is_hidden}
        return keys_that_fit(bindings, self.app.size.width, self.app.get_key_display, hidden)

    def accepts(self, event: events.Event) -> bool:
        is_press = isinstance(event, events.Key | events.MouseDown)
        if is_press and self._parts.friends:
            self._parts.friends.note_activity()
        # Over a slow link, the key that opens talk may arrive together with the first letters.
        if (
            self._parts.talk
            and isinstance(event, events.Paste)
            and event.text[:1] in self._keys["say"]
        ):
            self._parts.talk.open_line(event.text[1:])
            return False
        if is_press and self._parts.counter.stop_watching() and isinstance(event, events.Key):
            self.playback.hurry()
            return False  # the key stops the watching, and does nothing else
        return self.playback.accepts(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_allowed = self._run_context.allows("action", action)
        return is_allowed and is_available(action, parameters, self.view, self.table.coaching)

    def on_key(self, event: events.Key) -> None:
        name = name_of(event.key)
        if name == "escape":
            self.set_focus(None)
        elif name in self._keys["hint"] and not self.table.coaching.gives_help:
            self.show_message(_("The daily challenge has no hints."), is_warning=False)
        elif event.is_printable and not any(name in keys for keys in self._keys.values()):
            sentence = _("“{key}” does nothing here. To give it a use, see [keys] in config.toml.")
            if self._run_context.is_guest:  # who has no such file
                sentence = _("“{key}” does nothing here.")
            self.show_message(sentence.format(key=event.character), is_warning=False)

    def action_deal(self) -> None:
        view = self.view
        if view.is_over:
            self.call_later(
                self.run_action, f"app.open('{'result' if view.tournament else 'score'}')"
            )
        elif view.may_join_tournament:
            self.propose_tournament()
        elif view.proposal or (view.running_tournament and view.is_waiting):
            self.show_message(waiting(view), is_warning=False)
        elif view.position.is_broke:
            self.playback.play(TableService.rebuy)
        elif not self._parts.counter.ask_count_check_if_due():
            self.playback.play(TableService.deal)

    def action_move(self, name: str, for_every_spot: bool = False) -> None:
        if self.playback.latest.is_waiting:
            self.show_message(waiting(self.playback.latest), is_warning=False)
        else:
            self.playback.move(Action(name), for_every_spot=for_every_spot)

    def action_bet(self, name: str) -> None:
        self._parts.bets.run_command(name)

    def action_undo(self) -> None:
        self._parts.bets.undo()

    def action_step(self, step: int) -> None:
        self._parts.bets.step(step)

    def action_type_bet(self) -> None:
        with self.show_refusals():
            self._parts.bets.ask_for_amount()

    def action_side_bets(self, name: str | None = None) -> None:
        with self.show_refusals():
            self._parts.bets.open_side_bets(name)

    def on_betting_circle_chosen(self, message: BettingCircle.Chosen) -> None:
        self._parts.bets.open_circle(message.circle)

    def on_side_bet_box_chosen(self, message: SideBetBox.Chosen) -> None:
        self._parts.bets.add_side_bet_chip(message.name)

    def on_seat_picture_chosen(self) -> None:
        if self.view.position.phase is Phase.BETTING:
            self._parts.bets.change(chips.unchanged)  # back to the circles, with the same bets

    def action_hint(self) -> None:
        self._hint(with_figures=False)

    def action_explain(self) -> None:
        self._hint(with_figures=True)

    def _hint(self, *, with_figures: bool) -> None:
        latest = self.playback.latest
        coach = (
            self._parts.last_round
            if self._parts.last_round and is_last_round_turn(latest)
            else self._parts.coach
        )
        coach.hint(latest, with_figures=with_figures)

    def action_coach(self) -> None:
        self._parts.coach.toggle()

    def action_count(self) -> None:
        self.post_message(SettingsChanged({"count": not self.table.settings.count}))

    def action_say(self) -> None:
        if self._parts.talk:
            self._parts.talk.open_line()
        else:
            self.show_message(_("There is nobody to talk to at this table."), is_warning=False)

    def action_watch(self) -> None:
        self._parts.counter.sit_out_round()

    def action_watch_on(self) -> None:
        self._parts.counter.start_watching()

    def action_leave(self) -> None:
        self.playback.play(TableService.change_shoe)

    def action_give_up_seat(self) -> None:
        self.playback.play(TableService.give_up_seat)
