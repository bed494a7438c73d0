"""What the lobby, the list of tables and help say, worked out without an app."""

import re
from datetime import UTC, datetime
from typing import get_args

import pytest
from rich.color import EIGHT_BIT_PALETTE
from textual.color import Color

from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.services.daily import Daily, Today
from bj_tui.services.sessions import SessionOptions, Sessions
from bj_tui.ui.destinations import offered
from bj_tui.ui.lobby_tiles import OtherGames, tiles_for
from bj_tui.ui.named_tables import description, felt_colour, in_listed_order
from bj_tui.ui.rule_marks import rule_marks
from bj_tui.ui.screens.help import betting_help, move_help, other_help
from bj_tui.ui.themes import FeltColour, colours_of, theme_for
from bj_tui.ui.widgets.text_input import steadied_in_place
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.layout import THEMES, contrast
from tests.support.tables import perform, sit

DAY = 24 * 60 * 60
ALONE = offered(is_counting=False, is_shared=False, is_guest=False)


@pytest.mark.parametrize("theme", [each for each in THEMES if each != "terminal"])
def test_every_felt_survives_ssh_and_can_be_read_on(theme):
    colours = colours_of(theme)
    over_ssh = {EIGHT_BIT_PALETTE[number] for number in range(16, 256)}
    assert {Color.parse(colour).rgb for colour in colours.values()} <= over_ssh
    assert colours["felt"] not in (colours["rail"], colours["shoe"])
    for ink in ("foreground", "accent", "success", "error", "felt-muted"):
        assert contrast(colours[ink], colours["felt"]) >= 4.5, ink
    for felt in get_args(FeltColour):  # as on the lobby's tiles
        for ink in ("foreground", "accent"):
            assert contrast(colours[ink], colours[f"felt-{felt}"]) >= 4.5, (ink, felt)


def test_each_named_table_has_its_own_line_and_gives_the_felt_its_colour():
    assert len({description(*table) for table in NAMED_TABLES.items()}) == len(NAMED_TABLES)
    felts = {}
    for name in NAMED_TABLES:
        theme = theme_for("felt", four_colour_suits=True, felt=felt_colour(name))
        felts[name] = theme.variables["felt"]
        assert felts[name] == colours_of("felt")[f"felt-{felt_colour(name)}"]
    assert (felts["classic"], felts["downtown"]) == ("#005f00", "#00005f")
    assert len(set(felts.values())) == len(get_args(FeltColour)) - 1  # one is the daily's


def test_the_players_own_tables_come_last_and_may_take_a_built_in_name():
    tables = {"mine": Rules(), "charlie": Rules(decks=2), "classic": Rules()}
    assert [name for name, _rules in in_listed_order(tables)] == ["classic", "charlie", "mine"]
    assert description("charlie", Rules(decks=2)) == description("mine", Rules())


def test_a_bad_rule_gets_a_cross():
    marks = {words: mark.plain for mark, words in rule_marks(NAMED_TABLES["six-five"])}
    assert (marks["Blackjack pays 6 to 5"], marks["Double on any two cards"]) == ("✗", "✓")
    assert {mark.plain for mark, _words in rule_marks(Rules())} == {"✓"}


def test_the_daily_waits_then_counts_rounds_and_keeps_its_streak_until_a_day_is_missed(clock):
    def play(rounds):
        table = daily.open()
        while table.view.round < rounds or table.view.position.actions:
            perform(table, (table.view.position.actions or ["deal"])[-1])
        return table

    clock.set(datetime(2026, 3, 1, 12, tzinfo=UTC))
    daily = Daily(new_context())
    assert (daily.today(), new_context().saves.names()) == (Today(0, None, 0), set())
    play(3)
    assert daily.today() == Today(3, None, 0)
    table = play(20)
    assert daily.today() == Today(20, None, 1, seconds_to_next=DAY / 2)
    score = daily.score(table.view.session).counted
    assert daily.today() == Today(20, score, 1, seconds_to_next=DAY / 2)
    clock.run(DAY)
    assert daily.today() == Today(0, None, 1)
    clock.run(DAY)
    assert daily.today() == Today(0, None, 0)


def test_the_tiles_say_how_each_game_stands():
    view = perform(sit(cards="T 9 T 8"), "deal stand").view
    join("Ana"), join("Ben")
    shared = next(game for game in Sessions(new_context()).saved_games() if game.players)
    own, daily, _cup, friends = tiles_for(view, ALONE, OtherGames(Today(7, None, 3), None, shared))
    assert list(own.details) == ["Classic", "+$5 so far"]
    assert (*daily.details, daily.status) == ("3 days in a row", "7 of 20 played")
    assert (*friends.details, friends.status) == ("friday", "2 players")
    done = tiles_for(view, ALONE, OtherGames(Today(20, 18, 1, seconds_to_next=DAY / 2 + 99)))[1]
    assert (*done.details, done.status) == ("1 day in a row", "Next in 12 h", "18 of 20 right")
    late = tiles_for(view, ALONE, OtherGames(Today(17, None, 2, is_yesterdays=True)))[1]
    assert late.status == "Finish yesterday's"


def test_an_automatic_name_is_the_word_that_the_front_gives_but_main_stays():
    sessions, options = Sessions(new_context()), SessionOptions(seed=1)
    tables = [
        sessions.open(automatic_name="partida"),
        sessions.open(None, options, automatic_name="partida"),
        sessions.start(automatic_name="partida"),
        sessions.open(None, options),
    ]
    assert [table.view.session for table in tables] == ["main", "partida", "partida-2", "game"]


def commands_in_help(table, destinations):
    view, has_coach = table.view, table.coaching.gives_help
    entries = [
        *move_help(view),
        *betting_help(view, destinations),
        *other_help(view, destinations, has_coach=has_coach),
    ]
    return {name for names, _meaning in entries for name in names.split()}


def test_help_lists_only_the_keys_that_work_here():
    for_a_guest = offered(is_counting=False, is_shared=True, is_guest=True)
    spots = {"left", "right", "every_spot", "insure_all", "decline_all"}
    classic = commands_in_help(sit(), ALONE)
    assert spots | {"surrender", "coach", "train", "chip_5"} <= classic
    assert commands_in_help(sit("a", table="side-bets"), ALONE) ^ classic == {"side_bets"}
    assert classic - commands_in_help(sit("b", table="downtown"), ALONE) == {"surrender"}
    guest = commands_in_help(join("Ana"), for_a_guest)
    assert (classic - guest, guest - classic) == (spots | {"train", "learn"}, {"watch", "say"})
    daily = commands_in_help(Daily(new_context()).open(), ALONE)
    assert {"deal", "hit", "menu"} <= daily
    assert not [name for name in daily if re.search("bet|chip|coach|hint|count|spot|more", name)]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a👩\u200d👩\u200d👧b", "a👩b"),
        ("❤\ufe0f!", "❤ !"),
        ("山田", "山田"),
        ("של 1", "של\u200e 1"),
    ],
)
def test_a_typed_name_keeps_its_width_in_any_terminal(typed, shown):
    assert steadied_in_place(typed) == shown
