"""Starting, finding, renaming and deleting sessions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bj_tui.game.cards import DECK, Card, format_cards
from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.rules import Rules
from bj_tui.game.seats import FIRST_PLAYER, PlayerId
from bj_tui.game.shoe import Shoe
from bj_tui.parsing.fields import fold, nearest, read_fields
from bj_tui.parsing.names import checked_name, login_name, unused_name
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.context import Context
from bj_tui.services.preferences import Preferences, TypedRules
from bj_tui.services.seating import remove_player, take_seat
from bj_tui.services.store import SoloStore
from bj_tui.services.table import TableService
from bj_tui.storage.claim import Claim
from bj_tui.storage.grades import Grades
from bj_tui.storage.records import Setup
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.session_records import Membership, Player, Session


@dataclass(frozen=True)
class SessionOptions:
    """What the player asks of a new session; None leaves the choice to the house."""

    table: str | None = None
    rules: TypedRules = ()
    buy_in: Cents | None = None
    seed: int | None = None
    cards: tuple[Card, ...] | None = None
    computers: int | None = None
    clock: int | None = None  # seconds a decision, at a shared table


NO_OPTIONS = SessionOptions()
DEFAULT_CLOCK = 30


class SessionSummary(NamedTuple):
    name: str
    table: str
    rules: Rules
    computers: int
    bankroll: Cents
    net: Cents
    rounds: int
    rebuys: int
    mid_hand: bool
    played_at: float
    players: tuple[str, ...] | None = None  # who has a seat, if the table is shared


class Sessions:
    def __init__(self, context: Context) -> None:
        self._context, self._saves = context, context.saves
        self._names_used: dict[int, str] = {}  # at each shared table in this run, by session id

    def open(
        self,
        name: str | None = None,
        options: SessionOptions = NO_OPTIONS,
        *,
        daily_too: bool = True,
    ) -> TableService:
        """Resume a session, or start it. With no name and no options: the one played last."""
        if name is not None:
            entry = self._saves.find(name := checked_name(name))
        elif options == NO_OPTIONS:
            entry, name = self._to_resume(daily_too), "main"
        else:
            return self.start(None, options)
        if entry is None:
            self._create_unless_there(name, new_state(self._context.preferences, options))
            entry = self.find(name)
        self._check_agreement(name, entry.state.setup, options)
        return self._table_at(entry)

    def start(self, name: str | None = None, options: SessionOptions = NO_OPTIONS) -> TableService:
        state = new_state(self._context.preferences, options)
        name = self.fresh_name() if name is None else checked_name(name)
        return self._table_at(self._saves.create(name, state))

    def join(
        self,
        table: str,
        player: str | None = None,
        options: SessionOptions = NO_OPTIONS,
        *,
        may_open: bool = True,
    ) -> TableService:
        """Sit down at a shared table, opening it if it is new."""
        table, player = checked_name(table), _player_called(player)
        if self._saves.find(table) is None:
            if not may_open:
                raise Refusal(Reason.TABLE_NOT_OPEN, table=table)
            clock = DEFAULT_CLOCK if options.clock is None else options.clock
            state = new_state(self._context.preferences, replace(options, clock=clock))
            self._create_unless_there(
                table, state.with_player(FIRST_PLAYER, membership=Membership(name=player))
            )
        entry = self.find(table)
        if not entry.state.is_shared:
            raise Refusal(Reason.NOT_SHARED if may_open else Reason.TABLE_NOT_OPEN, table=table)
        self._check_agreement(table, entry.state.setup, options)
        return self._table_at(entry, player)

    def remove_player(self, table: str, player: str) -> None:
        entry = self.find_as(table, player)
        if not entry.state.is_shared:
            raise Refusal(Reason.NOT_SHARED, table=entry.name)
        remove_player(self._saves, entry)

    def resume(self, name: str) -> TableService:
        return self._table_at(self.find(name))

    def name_at(self, table: str) -> str:
        """Return the player's name at a shared table: the one last used there, or the login's."""
        entry = self._saves.find(table)
        return self._name_at(entry) if entry else _player_called(None)

    def fresh_name(self) -> str:
        return unused_name("game", self._saves.names())

    def summaries(self) -> list[SessionSummary]:
        """The one played last comes first."""
        return [summary_of(entry) for entry in self._saves.entries()]

    def find(self, name: str, player_id: PlayerId = FIRST_PLAYER) -> SavedSession:
        if entry := self._saves.find(checked_name(name)):
            return entry._replace(player_id=player_id)
        raise Refusal(Reason.UNKNOWN_SESSION, name=name, nearest=nearest(name, self._saves.names()))

    def find_as(self, name: str, player: str | None) -> SavedSession:
        """At a shared table, as that player's. With no name, as this login's."""
        entry = self.find(name)
        if not entry.state.is_shared:
            return entry
        names, player = entry.state.names, _player_called(player)
        if player not in names:
            raise Refusal(Reason.UNKNOWN_PLAYER, name=player, table=entry.name, choices=names)
        return entry._replace(player_id=entry.state.player_called(player))

    def own_entries(self) -> list[SavedSession]:
        """The sessions that are played alone, the one played last first."""
        return [entry for entry in self._saves.entries() if not entry.state.is_shared]

    def latest_own(self) -> SavedSession | None:
        latest = self._saves.latest()
        if latest and latest.state.is_shared:
            return next(iter(self.own_entries()), None)
        return latest

    def table_for(
        self, session: str | None, table: str | None, changes: TypedRules
    ) -> tuple[str, Rules]:
        """A session's table, or else a named one, with these changes."""
        if session is None:
            return self._context.preferences.table(table, changes)
        setup = self.find(session).state.setup
        self._check_agreement(session, setup, SessionOptions(table=table))
        return setup.table, setup.rules.but(**read_fields(Rules, changes))

    def rename(self, name: str, new_name: str) -> str:
        self._saves.rename(self.find(name), new_name := checked_name(new_name))
        return new_name

    def delete(self, name: str) -> None:
        entry = self.find(name)
        self._saves.delete(entry)
        Grades(self._context.cache).forget(entry.id)

    def _to_resume(self, daily_too: bool) -> SavedSession | None:
        latest = self.latest_own()
        if latest and latest.state.setup.day and (latest.state.is_over or not daily_too):
            return next((each for each in self.own_entries() if not each.state.setup.day), None)
        return latest

    def _create_unless_there(self, name: str, state: Session) -> None:
        try:
            self._saves.create(name, state)
        except Refusal as refusal:  # another login may have started it this very moment
            if refusal.reason is not Reason.SESSION_EXISTS:
                raise

    def _table_at(self, entry: SavedSession, player: str | None = None) -> TableService:
        context = self._context
        if not entry.state.is_shared:
            store = SoloStore(Claim(self._saves, entry), context.preferences)
            settings = context.preferences.settings
            return TableService(store, settings, context.strategy, context.clock)
        name = player or self._name_at(entry)
        table = take_seat(context, entry, name)
        self._names_used[entry.id] = name
        return table

    def _name_at(self, entry: SavedSession) -> str:
        return self._names_used.get(entry.id) or _player_called(None)

    def _check_agreement(self, name: str, setup: Setup, options: SessionOptions) -> None:
        for option, started, asked in self._comparisons(setup, options):
            if asked is not None and asked != started:
                raise Refusal(
                    Reason.SESSION_DIFFERS, name=name, option=option, started=started, asked=asked
                )

    def _comparisons(
        self, setup: Setup, options: SessionOptions
    ) -> Iterator[tuple[str, object, object]]:
        """Each option, as the session was started and as it is asked for now."""
        if options.table is not None and fold(options.table) != fold(setup.table):
            yield (
                "--table",
                setup.table,
                self._context.preferences.config.table_called(options.table),
            )
        for key, value in read_fields(Rules, options.rules).items():
            yield f"--rule {key}", getattr(setup.rules, key), value
        if options.buy_in is not None:
            yield "--bankroll", setup.buy_in_cents // DOLLAR, options.buy_in // DOLLAR
        if options.cards is not None:
            yield "--cards", setup.cards, format_cards(options.cards)
        yield "--seed", setup.seed, options.seed
        yield "--computers", setup.computers, options.computers
        yield "--clock", setup.clock_seconds, options.clock


def _player_called(name: str | None) -> str:
    return checked_name(login_name() if name is None else name)


def default_buy_in(rules: Rules) -> Cents:
    return max(1000 * DOLLAR, rules.min_cents)


def new_state(preferences: Preferences, options: SessionOptions) -> Session:
    table, rules = preferences.table(options.table, options.rules)
    buy_in, cards = options.buy_in or default_buy_in(rules), options.cards or ()
    if buy_in < rules.min_cents:
        raise Refusal(Reason.BANKROLL_BELOW_MINIMUM, minimum_cents=rules.min_cents)
    setup = Setup(
        table=table,
        rules=rules,
        buy_in_cents=buy_in,
        seed=options.seed,
        cards=format_cards(cards),
        computers=options.computers or 0,
        clock_seconds=options.clock,
    )
    return first_state(setup, cards)


def first_state(setup: Setup, cards: tuple[Card, ...] = ()) -> Session:
    shoe = Shoe(setup.shuffler).filled_with(DECK * setup.rules.decks).stacked(cards)
    return Session(
        setup=setup,
        players=(Player.new(setup),),
        shoe=format_cards(shoe.cards),
        shuffles=shoe.shuffles,
    )


def summary_of(entry: SavedSession) -> SessionSummary:
    """A shared table's money is that of all its players together."""
    state, setup = entry.state, entry.state.setup
    return SessionSummary(
        name=entry.name,
        table=setup.table,
        rules=setup.rules,
        computers=setup.computers,
        bankroll=sum(player.bankroll_cents for player in state.players),
        net=sum(player.net_cents for player in state.players),
        rounds=state.rounds,
        rebuys=sum(player.rebuys for player in state.players),
        mid_hand=state.mid_hand,
        played_at=entry.played_at,
        players=tuple(state.names[player_id] for player_id in state.seated)
        if state.is_shared
        else None,
    )
