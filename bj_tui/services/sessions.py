"""Starting, finding, renaming and deleting sessions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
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
from bj_tui.services.hosting import Hosting, find_player
from bj_tui.services.preferences import Preferences, TypedRules
from bj_tui.services.seating import check_name, take_seat
from bj_tui.services.store import SoloStore
from bj_tui.services.table import TableService
from bj_tui.storage.claim import Claim
from bj_tui.storage.grades import Grades
from bj_tui.storage.records import Setup
from bj_tui.storage.rows import SavedSession
from bj_tui.storage.saves import Saves
from bj_tui.storage.session_records import Membership, Player, Session


@dataclass(frozen=True)
class SessionOptions:
    """What the player asks of a new session. None means the default."""

    table: str | None = None
    rules: TypedRules = ()
    buy_in: Cents | None = None
    seed: int | None = None
    cards: tuple[Card, ...] | None = None
    computers: int | None = None
    clock: int | None = None  # seconds for each decision, at a shared table


NO_OPTIONS = SessionOptions()
DEFAULT_CLOCK = 30  # seconds
AUTOMATIC_NAME = "game"  # scripts rely on it; for a person, a front passes its translation


class SessionSummary(NamedTuple):
    """A row of the list of sessions."""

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
    day: date | None = None  # set if it is a daily challenge


class Sessions:
    """Opens and manages saved sessions. It remembers the name used at each shared table."""

    def __init__(self, context: Context) -> None:
        self._context, self._saves = context, context.saves
        self._names_used: dict[int, str] = {}  # at each shared table in this run, by session id

    def open(
        self,
        name: str | None = None,
        options: SessionOptions = NO_OPTIONS,
        *,
        contests_too: bool = True,
        automatic_name: str = AUTOMATIC_NAME,
    ) -> TableService:
        """Resume the named session, or start it. Refuse options that it was not started with.

        With no name, options start a new session, and no options resume the solo session that was
        played last. With `contests_too`, that may be an unfinished daily or tournament.
        """
        if name is not None:
            saved = self._saves.find(name := checked_name(name))
        elif options == NO_OPTIONS:
            saved, name = self._to_resume(contests_too), "main"
        else:
            return self.start(None, options, automatic_name=automatic_name)
        if saved is None:
            self._create_if_missing(name, new_state(self._context.preferences, options))
            saved = self.find(name)
        self.check_options_match(name, saved.state.setup, options)
        return self._table_at(saved)

    def start(
        self,
        name: str | None = None,
        options: SessionOptions = NO_OPTIONS,
        *,
        automatic_name: str = AUTOMATIC_NAME,
    ) -> TableService:
        """Start a new session. With no name it gets `automatic_name`, numbered if that is taken."""
        state = new_state(self._context.preferences, options)
        name = (
            unused_name(automatic_name, self._saves.names()) if name is None else checked_name(name)
        )
        return self._table_at(self._saves.create(name, state))

    def join(
        self,
        table: str,
        player: str | None = None,
        options: SessionOptions = NO_OPTIONS,
        *,
        may_open: bool = True,
    ) -> TableService:
        """Sit down at a shared table, opening it if it is new. A clock in `options` is set."""
        table, player = checked_name(table), _name_or_login(player)
        if self._saves.find(table) is None:
            if not may_open:
                raise Refusal(Reason.TABLE_NOT_OPEN, table=table)
            check_name(None, player)
            clock = DEFAULT_CLOCK if options.clock is None else options.clock
            state = new_state(self._context.preferences, replace(options, clock=clock))
            self._create_if_missing(
                table, state.with_player(FIRST_PLAYER, membership=Membership(name=player))
            )
        saved = self.find(table)
        if not saved.state.is_shared:
            raise Refusal(Reason.NOT_SHARED if may_open else Reason.TABLE_NOT_OPEN, table=table)
        self.check_options_match(table, saved.state.setup, replace(options, clock=None))
        if options.clock in (None, saved.state.setup.clock_seconds):
            return self._table_at(saved, player)
        hosting, service = self.hosting(table), self._table_at(saved, player)
        hosting.set_clock(options.clock or 0)  # last, so that a refused seat changes nothing
        service.sync()
        return service

    def hosting(self, table: str) -> Hosting:
        """Return the host's controls for a shared table. Refuse a guest."""
        return Hosting(self._context, self.find(table))

    def resume(self, name: str) -> TableService:
        """Resume a session. At a shared table, take the seat that `name_at` gives."""
        return self._table_at(self.find(name))

    def name_at(self, table: str) -> str:
        """Return the player's name at a shared table: the one last used there, or the login's."""
        saved = self._saves.find(table)
        return self._name_at(saved) if saved else _name_or_login(None)

    def summaries(self) -> list[SessionSummary]:
        """Return a summary of every session, the one played last first."""
        return [summary_of(saved) for saved in self._saves.sessions()]

    def saved_games(self) -> list[SessionSummary]:
        """Return the summaries without those of dailies and tournaments, which soon pile up."""
        return [summary_of(saved) for saved in self._saves.sessions() if not saved.state.is_contest]

    def find(self, name: str, player_id: PlayerId = FIRST_PLAYER) -> SavedSession:
        """Return the session with this name, chosen for this player. Refuse if there is none."""
        return find_session(self._saves, name, player_id)

    def find_as(self, name: str, player: str | None) -> SavedSession:
        """Return a session, chosen for the player with this name or else the login's name.

        Only a shared table has named players, so a name is refused for any other session.
        """
        saved = self.find(name)
        if not saved.state.is_shared:
            if player is not None:
                raise Refusal(Reason.NOT_SHARED, table=saved.name)
            return saved
        return saved._replace(player_id=find_player(saved, _name_or_login(player)))

    def solo_sessions(self) -> list[SavedSession]:
        """Return the sessions that are not shared, the one played last first."""
        return [saved for saved in self._saves.sessions() if not saved.state.is_shared]

    def latest_solo(self) -> SavedSession | None:
        """Return the solo session that was played last, if there is one."""
        latest = self._saves.latest()
        if latest and latest.state.is_shared:
            return next(iter(self.solo_sessions()), None)
        return latest

    def table_for(
        self, session: str | None, table: str | None, changes: TypedRules
    ) -> tuple[str, Rules]:
        """Return the name and changed rules of the session's table, or else of `table`."""
        if session is None:
            return self._context.preferences.table(table, changes)
        setup = self.find(session).state.setup
        self.check_options_match(session, setup, SessionOptions(table=table))
        return setup.table, setup.rules.but(**read_fields(Rules, changes))

    def rename(self, name: str, new_name: str) -> str:
        """Rename a session, and return the new name as it was stored."""
        self._saves.rename(self.find(name), new_name := checked_name(new_name))
        return new_name

    def delete(self, name: str) -> None:
        """Delete a session, with its history and its cached grades."""
        saved = self.find(name)
        self._saves.delete(saved)
        Grades(self._context.cache).forget(saved.id)

    def check_options_match(
        self,
        name: str,
        setup: Setup,
        options: SessionOptions,
        others: Iterable[tuple[str, object, object]] = (),
    ) -> None:
        """Refuse an option that differs from how a session was started.

        Each of `others` is a flag, the value that the session has, and the value asked for.
        """
        for option, started, asked in (*self._started_and_asked(setup, options), *others):
            if asked is not None and asked != started:
                raise Refusal(
                    Reason.SESSION_DIFFERS, name=name, option=option, started=started, asked=asked
                )

    def _to_resume(self, contests_too: bool) -> SavedSession | None:
        latest = self.latest_solo()
        if latest and latest.state.is_contest and (latest.state.is_over or not contests_too):
            return next((each for each in self.solo_sessions() if not each.state.is_contest), None)
        return latest

    def _create_if_missing(self, name: str, state: Session) -> None:
        try:
            self._saves.create(name, state)
        except Refusal as refusal:  # another login may have started it this very moment
            if refusal.reason is not Reason.SESSION_EXISTS:
                raise

    def _table_at(self, saved: SavedSession, player: str | None = None) -> TableService:
        context = self._context
        if not saved.state.is_shared:
            store = SoloStore(Claim(self._saves, saved), context.preferences)
            settings = context.preferences.settings
            return TableService(store, settings, context.strategy, context.clock)
        name = player or self._name_at(saved)
        table = take_seat(context, saved, name)
        self._names_used[saved.id] = name
        return table

    def _name_at(self, saved: SavedSession) -> str:
        return self._names_used.get(saved.id) or _name_or_login(None)

    def _started_and_asked(
        self, setup: Setup, options: SessionOptions
    ) -> Iterator[tuple[str, object, object]]:
        """Yield each option's flag, the value that the session has, and the value asked for."""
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


def find_session(saves: Saves, name: str, player_id: PlayerId = FIRST_PLAYER) -> SavedSession:
    """Return the session with this name, chosen for this player. Refuse if there is none."""
    if saved := saves.find(checked_name(name)):
        return saved._replace(player_id=player_id)
    raise Refusal(Reason.UNKNOWN_SESSION, name=name, nearest=nearest(name, saves.names()))


def _name_or_login(name: str | None) -> str:
    return checked_name(login_name() if name is None else name)


def default_buy_in(rules: Rules) -> Cents:
    """Return $1,000, or the table's minimum bet if that is more."""
    return max(1000 * DOLLAR, rules.min_cents)


def new_state(preferences: Preferences, options: SessionOptions) -> Session:
    """Return a new, unsaved session with these options. Refuse options that cannot be played."""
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
    """Return a session before its first deal, with `cards` on top of the shoe."""
    shoe = Shoe(setup.shuffler).filled_with(DECK * setup.rules.decks).stacked(cards)
    return Session(
        setup=setup,
        players=(Player.new(setup),),
        shoe=format_cards(shoe.cards),
        shuffles=shoe.shuffles,
    )


def summary_of(saved: SavedSession) -> SessionSummary:
    """Summarize a session. A shared table's money is that of all its players together."""
    state, setup = saved.state, saved.state.setup
    return SessionSummary(
        name=saved.name,
        table=setup.table,
        rules=setup.rules,
        computers=setup.computers,
        bankroll=sum(player.bankroll_cents for player in state.players),
        net=sum(player.net_cents for player in state.players),
        rounds=state.rounds,
        rebuys=sum(player.rebuys for player in state.players),
        mid_hand=state.mid_hand,
        played_at=saved.played_at,
        players=tuple(state.names[player_id] for player_id in state.seated)
        if state.is_shared
        else None,
        day=setup.day,
    )
