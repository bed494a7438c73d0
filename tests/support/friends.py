"""Several logins at one shared table, in this process, on a clock that the test moves."""

from contextlib import suppress

from bj_tui.game.cards import parse_cards
from bj_tui.parsing.talk import Phrase
from bj_tui.refusal import Refusal
from bj_tui.services.sessions import SessionOptions, Sessions
from tests.support.context import new_context
from tests.support.tables import perform, random_step


def join(name, cards=None, table="friday", table_name=None, is_guest=False, **options):
    """Sit down as a new process would. The table that is returned carries that one's `context`."""
    options = SessionOptions(table_name, cards=cards and parse_cards(cards), **options)
    context = new_context(is_guest=is_guest)
    service = Sessions(context).join(table, name, options)
    service.context = context
    return service


def drop(table):
    """Release a table's login, as the system does for a process that dies."""
    table._store._login.close.detach()
    table._store._login._lock.close()


def come_or_go(tables, name, dice):
    """Make a player join, lose their link or give up their seat, by a `dice` from 0 to 1."""
    if name not in tables or dice < 1 / 3:
        tables[name] = join(name)
    elif dice < 5 / 6:
        drop(tables.pop(name))
    else:
        tables[name].give_up_seat()
        tables.pop(name).close()


def stored(table="friday"):
    return new_context().saves.find(table).state


def miss_two_deals(table, clock):
    """Have this player stand on two rounds, each dealt after waiting in vain for the others."""
    for _round in range(2):
        perform(table, "deal")
        clock.run(15)
        table.poll()
        perform(table, "stand")


def meddle(tables, chance):
    """Have one of these players, who are given by name, do something at random."""
    name, dice = chance.choice(list(tables)), chance.random()
    with suppress(Refusal):
        if dice < 0.04:
            drop(tables[name])
        elif dice < 0.08:
            tables[name].give_up_seat()
        elif dice < 0.2:
            tables[name] = join(name)
        elif dice < 0.3:
            tables[name].say(chance.choice([*Phrase, "[/]", "牌 " * 99]))
        elif dice < 0.32:
            tables[name].propose_tournament(2)
        else:
            tables[name].poll()
            random_step(tables[name], chance)
