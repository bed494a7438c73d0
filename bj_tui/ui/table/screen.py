"""The table screen: it composes the parts, hands each view down, and answers their messages."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.containers import Horizontal
from textual.reactive import var
from textual.worker import Worker

from bj_tui.game import chips
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.tournament import DEFAULT_ROUNDS
from bj_tui.keymap import Keys
from bj_tui.services.coaching import is_last_round_turn
from bj_tui.services.context import Context
from bj_tui.services.highlights import load_highlights, load_last_run
from bj_tui.services.table import TableService
from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.training.counting import SYSTEMS
from bj_tui.ui.destinations import Destination, offered
from bj_tui.ui.input.keys import command, name_of
from bj_tui.ui.messages import SettingsChanged
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.table.bets import Bets
from bj_tui.ui.table.coach import Coach
from bj_tui.ui.table.counter import CardCounter
from bj_tui.ui.table.footer_keys import keys_that_fit, relabelled
from bj_tui.ui.table.greeting import Arrival, greetings, heading_of
from bj_tui.ui.table.notices import Notice, Notices, Topic, Urgency
from bj_tui.ui.table.part import (
    ChangeRequested,
    NoticePosted,
    PlayRequested,
    TableChange,
    TablePart,
)
from bj_tui.ui.table.playback import Playback
from bj_tui.ui.table.records import Records, RecordSources
from bj_tui.ui.widgets.betting import BET_CHANGES, BettingCircle, SideBetBox
from bj_tui.ui.widgets.buttons import MOVE_BINDINGS, ActionBar, Answers, Controls, takes_bets
from bj_tui.ui.widgets.footer import KeyFooter
from bj_tui.ui.widgets.others import Accuracies
from bj_tui.ui.widgets.picture import Picture
from bj_tui.ui.widgets.table import Table
from bj_tui.ui.widgets.text import Bankroll, MessageLine, Note, TopBar
from bj_tui.wording import play
from bj_tui.wording.friends import waiting
from bj_tui.wording.language import N_, _

if TYPE_CHECKING:
    from bj_tui.ui.table.last_round import LastRoundCoach
    from bj_tui.ui.table.tournament import TournamentNews

_POLL_SECONDS = 1  # to notice another login or a lost player, and to update the spare copy
_WARM_UP_SECONDS = 0.1  # NumPy loads after the first frame
_HELP = ("hint", "explain", "coach", "count")
_BETTING = ("watch", "bet", "undo", "type_bet", "step")


class TableScreen(BaseScreen[None]):
    """Where the player's own game is played, alone or with friends."""

    AUTO_FOCUS = ""
    BINDINGS = [
        command("deal", "deal", N_("Deal")),
        *MOVE_BINDINGS,
        *(command(name, f"bet('{name}')", label) for name, (_change, label) in BET_CHANGES.items()),
        command("undo", "undo", N_("Take back a chip")),
        command("type_bet", "type_bet", N_("Type a bet")),
        command("left", "step(-1)", N_("Bet on the spot to the left")),
        command("right", "step(1)", N_("Bet on the spot to the right")),
        command("hint", "hint", N_("Hint"), show=True),
        command("coach", "coach", N_("Coach"), show=True),
        command("side_bets", "side_bets", N_("Side bets"), show=True),
        command("explain", "explain", N_("Explain the odds")),
        command("count", "count", N_("Count"), show=True),
        command("say", "say", N_("Say"), show=True),
        command("watch", "watch", N_("Sit out"), show=True),
        command("watch_on", "watch_on"),
        command("tournament", "tournament"),
        command("train", "app.open('train')", N_("Train"), show=True),
        command("review", "app.open('review')", N_("Review"), show=True),
        command("menu", "app.open('menu')", N_("Menu"), show=True),
        command("help", "app.open('help')", N_("Help"), show=True),
        command("chart", "app.open('chart')"),
        command("learn", "app.open('learn')"),
    ]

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
        self._bets, self._coach = Bets(view, keys), Coach(table.coaching)
        self._counter = CardCounter(view, table.coaching, keys, self._chance)
        self._records = Records(_record_sources(context, table))
        self._friends, self._talk = None, None
        if view.shared:
            from bj_tui.ui.table.friends import Friends  # noqa: PLC0415 - for a quick start
            from bj_tui.ui.table.talk import Talk  # noqa: PLC0415

            self._friends = Friends(context.clock, table.may_have_news, self._load_accuracies)
            self._talk = Talk(table.say)
        self._daily = _daily_progress(context, view) if view.day else None
        self._tournament: TournamentNews | None
        self._last_round: LastRoundCoach | None
        self._tournament, self._last_round = _tournament_parts(table, keys)
        self._answers, self._message_line = Answers(keys), MessageLine()
        self._felt = Table(view, self._answers, one_spot=view.has_one_spot, talk=self._talk)
        self._felt.set_class(self._bets.shown_circle is not None, "-betting", update=False)
        self.set_reactive(TableScreen.view, view)
        self.set_reactive(TableScreen.paid, 1.0)
        self.set_reactive(TableScreen.heading, heading_of(view))
        self.set_reactive(TableScreen.suggested, ())

    @property
    def _parts(self) -> list[TablePart]:
        parts: list[TablePart | None] = [self._bets, self._coach, self._counter, self._records]
        parts += [self._friends, self._talk, self._daily, self._tournament, self._last_round]
        return [part for part in parts if part is not None]

    def compose(self) -> ComposeResult:
        view, paid, suggested = TableScreen.view, TableScreen.paid, TableScreen.suggested
        for part in self._parts:
            part.data_bind(view).disable_messages(Worker.StateChanged)
        self._answers.data_bind(view, suggested)
        self._felt.data_bind(view, paid)
        standing = self._daily or Bankroll(id="bankroll").data_bind(view, paid)
        yield TopBar(*self.heading, standing).data_bind(TableScreen.heading)
        yield Horizontal(self._felt, self._coach.panel, id="room")
        yield self._message_line.data_bind(TableScreen.note)
        yield Controls(self._bets, ActionBar(self._keys).data_bind(view, suggested), id="controls")
        yield from (part for part in self._parts if part not in (self._bets, self._talk, standing))
        yield KeyFooter()
        self.call_next(self._connect_parts)

    def _connect_parts(self) -> None:
        self._pass_to_felt(self._bets, shown_circle="circle")
        self._pass_to_felt(self._records, highlights="highlights")
        if self._friends:
            self._pass_to_felt(self._friends, seconds_left="seconds_left", accuracies="accuracies")
        if self._talk:
            self._pass_to_felt(self._talk, has_messages="has_talk")
        if self._last_round:
            self._pass_to_felt(self._last_round, chances="chances")
            self.watch(self._last_round, "suggested", self._suggest)
        self.watch(self._coach, "advice", self._suggest)
        self._apply_settings_to_felt()
        self._show_rack()
        self._greet()
        self.set_timer(_WARM_UP_SECONDS, self._warm_up)

    def _pass_to_felt(self, part: TablePart, **names: str) -> None:
        """Keep reactives of the felt equal to those of a part, by the part's name for each."""
        for name, felts_name in names.items():
            self.watch(part, name, partial(self._set_on_felt, felts_name))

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
            self._records.load_highlights()

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll_if_idle)

    def apply_settings(self) -> None:
        """Follow a change of the table's settings."""
        self._apply_settings_to_felt()
        self._coach.use_coaching(self.table.coaching)
        self._counter.use_coaching(self.table.coaching)
        if self._last_round:
            self._last_round.use_coaching(self.table.coaching)
        self.refresh_bindings()

    def _apply_settings_to_felt(self) -> None:
        settings, felt = self.table.coaching.settings, self._felt
        felt.totals, felt.judges_depth = settings.show_totals, settings.is_counting
        felt.counting = SYSTEMS[settings.count_system] if settings.count else None
        if self._talk:
            self._talk.is_wanted = settings.show_talk

    def retranslate(self) -> None:
        # The parts stay, with all that they remember. Only their words are made again.
        self._notices.withdraw(*Topic)
        self._greet()
        self.heading = heading_of(self.view)
        self.mutate_reactive(TableScreen.heading)
        self.mutate_reactive(TableScreen.view)
        for widget in (self._bets, self._answers, self.query_one(ActionBar)):
            widget.refresh(recompose=True)
        self._coach.say_advice()
        self._coach.panel.refresh()
        if self._talk:
            self._talk.retranslate()
        if self._tournament:
            self._tournament.say_again()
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
        self._bets.display = is_shown = takes_bets(self.view)
        self._message_line.set_class(not is_shown, "-alone")

    def _suggest(self) -> None:
        advice = self._coach.advice
        in_last_round = self._last_round.suggested if self._last_round else ()
        self.suggested = (advice.best,) if advice else in_last_round

    def note_paint(self) -> None:
        self.playback.note_paint()

    def on_screen_resume(self) -> None:
        self.playback.await_paint()
        if self._friends:
            self._friends.note_activity()

    def on_screen_suspend(self) -> None:
        self._counter.stop_watching()
        self.playback.hurry()
        self._withdraw(Topic.REPLY)

    # The line of messages

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        if is_warning:
            self._counter.stop_watching()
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
        self._bets.show_circles()

    def on_tournament_news_clear_felt_wanted(self) -> None:
        self._bets.show_circles()

    async def on_tournament_news_ended(self) -> None:
        if self.view.shared:
            self._bets.show_circles()
        if self.is_active and self.view.tournament:
            await self.run_action("app.open('result')")

    def propose_tournament(self, rounds: int | None = None) -> None:
        """Propose a tournament to the others at a shared table, or accept their proposal."""
        self.playback.submit(lambda table: table.propose_tournament(rounds or DEFAULT_ROUNDS))

    def on_friends_poll_wanted(self) -> None:
        self.playback.poll()

    def _poll_if_idle(self) -> None:
        if not self.playback.lock.locked():
            self.playback.poll()

    def _load_accuracies(self, view: View) -> Accuracies:
        from bj_tui.services.results import scoreboard  # noqa: PLC0415 - it loads all of review

        board = scoreboard(self._run_context, self.table.settings, view.session, view.player_id)
        return {each.player_id: each.right / each.decisions for each in board if each.decisions}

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
        if is_press and self._friends:
            self._friends.note_activity()
        # Over a slow link, the key that opens talk may arrive together with the first letters.
        if self._talk and isinstance(event, events.Paste) and event.text[:1] in self._keys["say"]:
            self._talk.open_line(event.text[1:])
            return False
        if is_press and self._counter.stop_watching() and isinstance(event, events.Key):
            self.playback.hurry()
            return False  # the key stops the watching, and does nothing else
        return self.playback.accepts(event)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        view, coaching = self.view, self.table.coaching
        if not self._run_context.allows("action", action):
            return False
        if action in _HELP:
            return coaching.gives_help
        if view.is_in_tournament and action in ("watch", "watch_on", "side_bets"):
            return False
        if action == "watch_on":
            return coaching.settings.is_counting and not view.shared
        if action == "side_bets":
            return bool(view.position.rules.side_bets)
        if view.has_one_spot and (action == "step" or parameters == ("every_spot",)):
            return False
        return not (view.day and action in _BETTING)

    def on_key(self, event: events.Key) -> None:
        name = name_of(event.key)
        if name == "escape":
            self.set_focus(None)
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
        elif view.running_tournament and view.is_waiting:
            self.show_message(waiting(view), is_warning=False)
        elif view.position.is_broke:
            self.playback.play(TableService.rebuy)
        elif not self._counter.ask_spot_check_if_due():
            self.playback.play(TableService.deal)

    def action_move(self, name: str, for_every_spot: bool = False) -> None:
        if self.playback.latest.is_waiting:
            self.show_message(waiting(self.playback.latest), is_warning=False)
        else:
            self.playback.move(Action(name), for_every_spot=for_every_spot)

    def action_bet(self, name: str) -> None:
        self._bets.run_command(name)

    def action_undo(self) -> None:
        self._bets.undo()

    def action_step(self, step: int) -> None:
        self._bets.step(step)

    def action_type_bet(self) -> None:
        with self.show_refusals():
            self._bets.ask_for_amount()

    def action_side_bets(self, name: str | None = None) -> None:
        with self.show_refusals():
            self._bets.open_side_bets(name)

    def on_betting_circle_chosen(self, message: BettingCircle.Chosen) -> None:
        self._bets.open_circle(message.circle)

    def on_side_bet_box_chosen(self, message: SideBetBox.Chosen) -> None:
        self._bets.add_side_bet_chip(message.name)

    def on_seat_picture_chosen(self) -> None:
        if self.view.position.phase is Phase.BETTING:
            self._bets.change(chips.unchanged)  # back to the circles, with the same bets

    def action_hint(self) -> None:
        self._hint(with_figures=False)

    def action_explain(self) -> None:
        self._hint(with_figures=True)

    def _hint(self, *, with_figures: bool) -> None:
        latest = self.playback.latest
        coach = self._last_round if self._last_round and is_last_round_turn(latest) else self._coach
        coach.hint(latest, with_figures=with_figures)

    async def action_tournament(self) -> None:
        if self.view.shared and self.view.shared.proposal:
            self.propose_tournament()
        elif "tournament" in self.destinations:
            await self.run_action("app.open('tournament')")

    def action_coach(self) -> None:
        self._coach.toggle()

    def action_count(self) -> None:
        self.post_message(SettingsChanged({"count": not self.table.settings.count}))

    def action_say(self) -> None:
        if self._talk:
            self._talk.open_line()
        else:
            self.show_message(_("There is nobody to talk to at this table."), is_warning=False)

    def action_watch(self) -> None:
        self._counter.sit_out_round()

    def action_watch_on(self) -> None:
        self._counter.start_watching()

    def action_leave(self) -> None:
        self.playback.play(TableService.change_shoe)

    def action_give_up_seat(self) -> None:
        self.playback.play(TableService.give_up_seat)


def _daily_progress(context: Context, view: View) -> TablePart:
    from bj_tui.services.daily import Daily  # noqa: PLC0415 - other tables start without these
    from bj_tui.ui.table.daily import DailyProgress  # noqa: PLC0415

    return DailyProgress(view, Daily(context), context.clock.today())


def _tournament_parts(
    table: TableService, keys: Keys
) -> "tuple[TournamentNews, LastRoundCoach] | tuple[None, None]":
    """Return the parts that a tournament needs, if this table can have one."""
    if not (table.view.tournament or table.view.shared):
        return None, None
    from bj_tui.ui.table.last_round import LastRoundCoach  # noqa: PLC0415 - for a quick start
    from bj_tui.ui.table.tournament import TournamentNews  # noqa: PLC0415

    return TournamentNews(keys), LastRoundCoach(table.coaching)


def _record_sources(context: Context, table: TableService) -> RecordSources:
    def load_broken_records(view: View) -> Mapping[str, int]:
        from bj_tui.services.results import broken_records  # noqa: PLC0415 - it loads all of review

        return broken_records(context, table.settings, view.session, view.player_id)

    return RecordSources(
        load_broken_records,
        lambda view: load_highlights(context, view.session, view.player_id),
        lambda view: load_last_run(context.saves, view.session, view.player_id),
    )
