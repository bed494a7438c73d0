"""Starting, finding, renaming and deleting sessions."""

from collections.abc import Iterator
from dataclasses import dataclass

from bj_tui.game.bets import circles_for
from bj_tui.game.cards import DECK, Card, format_cards
from bj_tui.game.money import DOLLAR, Cents
from bj_tui.game.rules import Rules
from bj_tui.game.shoe import Shoe, shuffler
from bj_tui.refusal import Reason, Refusal
from bj_tui.services.casino import Casino, TypedRules
from bj_tui.services.table import TableService
from bj_tui.storage.claim import Claim
from bj_tui.storage.lenient import fold, nearest, understand
from bj_tui.storage.names import checked_name, unused_name
from bj_tui.storage.records import Session, Setup
from bj_tui.storage.rows import Entry


@dataclass(frozen=True)
class Wishes:
    """What the player asks of a new session; None leaves the choice to the house."""

    table: str | None = None
    rules: TypedRules = ()
    buy_in: Cents | None = None
    seed: int | None = None
    cards: tuple[Card, ...] | None = None
    computers: int | None = None


NO_WISHES = Wishes()


def open_table(casino: Casino, name: str | None = None, wishes: Wishes = NO_WISHES) -> TableService:
    """Resume a session, or start it. With no name: the last played, unless there are wishes."""
    if name is not None:
        entry = casino.saves.find(name := checked_name(name))
    elif wishes == NO_WISHES:
        entry, name = casino.saves.latest(), "main"
    else:
        return start_table(casino, None, wishes)
    if entry is None:
        try:
            return start_table(casino, name, wishes)
        except Refusal as refusal:  # another login may have started it this very moment
            if refusal.reason is not Reason.SESSION_EXISTS:
                raise
        entry = find(casino, name)
    _check_agreement(casino, name, entry.state.setup, wishes)
    return TableService(casino, Claim(casino.saves, entry))


def start_table(casino: Casino, name: str | None, wishes: Wishes) -> TableService:
    state = new_state(casino, wishes)
    entry = casino.saves.create(fresh_name(casino) if name is None else checked_name(name), state)
    return TableService(casino, Claim(casino.saves, entry))


def fresh_name(casino: Casino) -> str:
    return unused_name("game", casino.saves.names())


def default_buy_in(rules: Rules) -> Cents:
    return max(1000 * DOLLAR, rules.min_cents)


def new_state(casino: Casino, wishes: Wishes) -> Session:
    table, rules = casino.table(wishes.table, wishes.rules)
    buy_in = wishes.buy_in or default_buy_in(rules)
    if buy_in < rules.min_cents:
        raise Refusal(Reason.BANKROLL_BELOW_MINIMUM, minimum_cents=rules.min_cents)
    shoe = Shoe(shuffler(wishes.seed)).filled_with(DECK * rules.decks).stacked(wishes.cards or ())
    setup = Setup(
        table=table,
        rules=rules,
        buy_in_cents=buy_in,
        seed=wishes.seed,
        cards=format_cards(wishes.cards or ()),
        computers=wishes.computers or 0,
    )
    return Session(
        setup=setup,
        bankroll_cents=buy_in,
        circles_cents=circles_for([rules.min_cents]),
        shoe=format_cards(shoe.cards),
        shuffles=shoe.shuffles,
    )


def find(casino: Casino, name: str) -> Entry:
    if entry := casino.saves.find(checked_name(name)):
        return entry
    names = casino.saves.names()
    raise Refusal(Reason.UNKNOWN_SESSION, name=name, nearest=nearest(name, names))


def table_for(
    casino: Casino, session: str | None, table: str | None, changes: TypedRules
) -> tuple[str, Rules]:
    """A session's table, or else a named one, with these changes."""
    if session is None:
        return casino.table(table, changes)
    setup = find(casino, session).state.setup
    _check_agreement(casino, session, setup, Wishes(table=table))
    return setup.table, setup.rules.but(**understand(Rules, changes))


def rename(casino: Casino, entry: Entry, name: str) -> None:
    casino.saves.rename(entry, checked_name(name))


def delete(casino: Casino, entry: Entry) -> None:
    from bj_tui.storage.grades import Grades

    casino.saves.delete(entry)
    Grades(casino.cache).forget(entry.id)


def _check_agreement(casino: Casino, name: str, setup: Setup, wishes: Wishes) -> None:
    for option, started, asked in _comparisons(casino, setup, wishes):
        if asked is not None and asked != started:
            raise Refusal(
                Reason.SESSION_DIFFERS, name=name, option=option, started=started, asked=asked
            )


def _comparisons(
    casino: Casino, setup: Setup, wishes: Wishes
) -> Iterator[tuple[str, object, object]]:
    """Each option, as the session was started and as it is asked for now."""
    if wishes.table is not None and fold(wishes.table) != fold(setup.table):
        yield "--table", setup.table, casino.config.table_called(wishes.table)
    for key, value in understand(Rules, wishes.rules).items():
        yield f"--rule {key}", getattr(setup.rules, key), value
    yield "--bankroll", setup.buy_in_cents // DOLLAR, wishes.buy_in and wishes.buy_in // DOLLAR
    yield "--seed", setup.seed, wishes.seed
    yield "--cards", setup.cards, None if wishes.cards is None else format_cards(wishes.cards)
    yield "--computers", setup.computers, wishes.computers
