import os
import sqlite3
from contextlib import closing

import pytest

from tests.support.friends import join
from tests.support.tables import perform


@pytest.fixture
def tables(home):
    """Return a waiting player, a friend at the same table, and a stranger at another."""
    tables = join("Ana"), join("Ben"), join("Cy", table="monday")
    os.utime(home / "saves.db", (0, 0))  # so that any write changes the time, however soon it comes
    assert tables[0].may_have_news()
    return tables


def test_a_move_at_the_same_table_is_news_once(tables):
    ana, ben, _cy = tables
    perform(ben, "deal")
    assert [ana.may_have_news(), ana.may_have_news()] == [True, False]


def test_a_move_at_another_table_is_no_news(tables):
    ana, _ben, cy = tables
    perform(cy, "deal")
    assert not ana.may_have_news()


def test_a_move_is_news_even_if_it_has_been_read_but_not_shown(tables):
    ana, ben, _cy = tables
    perform(ben, "deal")
    ana.sync()
    assert ana.may_have_news()


def test_a_write_that_cannot_be_read_yet_may_be_news(tables, home):
    ana, _ben, cy = tables
    perform(cy, "deal")
    with closing(sqlite3.connect(home / "saves.db", isolation_level=None)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert ana.may_have_news()


def test_damage_is_news_and_is_left_for_the_full_read_to_repair(tables, home):
    (home / "saves.db").write_bytes(damaged := b"not a database" * 100)
    assert tables[0].may_have_news()
    assert (home / "saves.db").read_bytes() == damaged
