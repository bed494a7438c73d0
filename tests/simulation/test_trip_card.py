"""The trip card: what it says, and where it may be written."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest
from bs4 import BeautifulSoup

from bj_tui.game.cards import VALUE_NAMES, Card, full_counts
from bj_tui.game.hand import Hand
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.rules import NAMED_TABLES
from bj_tui.odds.chart import LETTERS, UP_CARDS, cell_of
from bj_tui.services.planning import Evidence
from bj_tui.services.simulation import Scenario, SimulatedGame
from bj_tui.training.indices import counted_play
from bj_tui.training.printout import worth_printing
from bj_tui.training.ramp import Spread
from bj_tui.wording.trip_card import trip_card
from tests.support.context import new_context
from tests.support.simulations import tally_of


def card(rules, dollars=15_000, title="Strip", every=False):
    strategy = new_context().strategy
    scenario = Scenario(SimulatedGame(rules, "hi-lo", "short"), 100 * dollars, Spread(1, 12))
    outlook = Evidence({scenario.game: tally_of(10**9)}).outlook(title, scenario)
    chart, plays = strategy.chart(rules), strategy.indices(rules, every=every)
    return BeautifulSoup(trip_card(outlook, chart, plays), "html.parser"), outlook, chart, plays


def grid(page, name):
    rows = [[cell.text for cell in row(["th", "td"])] for row in page.find(id=name)("tr")]
    return {label: cells for label, *cells in rows[1:]}


def read_off(grids, position, count):
    """Return the move that someone makes who follows the card's legend."""
    section, row, up = cell_of(position)
    rows = grids[section]
    if section == "pair":
        label = f"{row},{row}"
    else:
        value = int(row) - 11 * (section == "soft")
        starts = {int(re.search("[0-9]+", label)[0]): label for label in rows}
        label = starts[max(start for start in starts if start <= value)]
    for letter, index in re.findall(r"([A-Za-z])(?:≥([-+0-9]+))?", rows[label][UP_CARDS.index(up)]):
        if LETTERS[letter.upper()] in position.actions and count >= int(index or -99):
            return LETTERS[letter.upper()]
    return Action.HIT


@pytest.mark.parametrize(("table", "every"), [("vegas-strip", False), ("h17-shoe", True)])
def test_someone_who_follows_the_card_plays_as_the_simulation_does(table, every):
    rules = NAMED_TABLES[table]
    page, _outlook, chart, plays = card(rules, every=every)
    plays = worth_printing(chart, plays).plays
    grids = {name: grid(page, name) for name in ("hard", "soft", "pair")}
    pairs = list(combinations_with_replacement(VALUE_NAMES, 2))
    for ranks in [*pairs, *((*pair, "2") for pair in pairs[::2])]:
        hand = Hand(0, 1000, tuple(map(Card, ranks)))
        for up in VALUE_NAMES if hand.total.points < 21 else ():
            position = Position(
                rules, (10**6,), full_counts(6), Phase.PLAYING, (hand,), (Card(up),)
            )
            position = replace(position, active=0)
            for count in range(-6, 8):
                wanted = counted_play(position, chart, plays, count)
                assert read_off(grids, position, count) == wanted, (ranks, up, count)


def test_the_card_holds_the_plan_and_its_grounds_and_nothing_from_outside():
    name = '<script src="//x">alert(1)</script>&amp;'
    page, outlook, *_ = card(NAMED_TABLES["vegas-strip"], title=name)
    assert page.h1.text == f"Trip card: {name}"
    assert not page(["script", "link", "img", "a"])
    assert "url(" not in page.style.string
    bets = [bet for [bet] in grid(page, "ramp").values()]
    assert bets == ["watch", *(f"${bet}" for _count, bet in outlook.fitted.forecast.ramp.steps)]
    assert grid(page, "hard")["12"][:3] == ["S≥+3*", "S≥+2*", "S≥0*"]  # the Illustrious 18
    assert not {"4", "6", "19", "21"} & grid(page, "hard").keys()
    for words in ("Insure at +3", "Split aces get one card", "100 rounds an hour", "Ruin:"):
        assert words in page.text


def test_a_card_whose_ramp_does_not_fit_says_so():
    page, *_ = card(NAMED_TABLES["vegas-strip"], dollars=100)
    assert page.strong.text == "No plan fits $100 at 5% risk."
    assert "The ramp on this card does not fit" in page.header.text


def test_a_card_replaces_only_a_card(cli, tmp_path):
    def write(path):
        return cli("simulate", "--rounds", 1000, "--json", "--card", path)

    path, notes = tmp_path / "trip.html", tmp_path / "notes.html"
    notes.write_text("mine")
    assert [len(write(path).lines) for _ in range(2)] == [1, 1]
    assert "Trip card" in path.read_text("utf-8")
    for other, cause in ((notes, "exists"), (tmp_path, "exists"), (tmp_path / "no/x", "Cannot")):
        status, out, err = write(other)
        assert (status != 0, "hourly" in out, cause in out + err) == (True, False, True)
    assert notes.read_text() == "mine"
