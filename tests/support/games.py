"""Games on stacked cards, and the reference figures."""

import json
from pathlib import Path

from hypothesis import strategies as st

from bj_tui.game.cards import DECK, count_values, parse_cards
from bj_tui.game.position import Action, Position
from bj_tui.game.round import Game, act, deal
from bj_tui.game.rules import Rules
from bj_tui.game.seats import COMPUTER, Seat, Wager
from bj_tui.game.shoe import Shoe, shuffler
from bj_tui.game.side_bets import SIDE_BETS
from bj_tui.odds import derivation
from bj_tui.parsing.fields import choices


def reference(name, key="cases"):
    return json.loads((Path(__file__).parents[1] / "reference" / f"{name}.json").read_text())[key]


def chart_for(rules):
    """Return the table's chart. The look-up is late so that it finds conftest.py's cache."""
    return derivation.derive_chart(rules)


def new_game(cards="", bankroll=1000, seed=0, **rules):
    rules = Rules(**rules)
    shoe = Shoe(shuffler(seed)).filled_with(DECK * rules.decks).stacked(parse_cards(cards))
    return start_game(rules, bankroll * 100, shoe)


def seats(*cents):
    """One person's bets. A 0 seats a computer."""
    return [Seat(0, bet) if bet else COMPUTER for bet in cents]


def play(cards, actions="", bets=(10,), side=None, **options):
    """The game after a deal of these cards and these moves: play("8 6 8 T", "split hit")."""
    wagers = tuple(Wager(name, bet * 100) for name, bet in (side or {}).items())
    taken = [seat._replace(side_bets=wagers) for seat in seats(*(bet * 100 for bet in bets))]
    game = deal(new_game(cards, **options), taken).game
    for action in actions.split():
        game = act(game, Action(action)).game
    return game


@st.composite
def any_rules(draw):
    """Each rule's values come from its declaration, so that a new one is drawn too."""
    listed = (key for key in Rules.model_fields if key != "side_bets" and choices(Rules, key))
    values = {key: draw(st.sampled_from(choices(Rules, key))) for key in listed}
    values["decks"] = draw(st.sampled_from([1, values["decks"]]))  # small shoes run out
    values["original_bets_only"] &= not values["hole_card"]
    if values["surrender"] == "late" and not values["hole_card"]:
        values["surrender"] = "none"
    return Rules(
        **values,
        side_bets=tuple(draw(st.sets(st.sampled_from(list(SIDE_BETS))))),
        penetration=draw(st.sampled_from([0.0, 0.5, 0.75, 0.9])),
    )


def start_game(rules, bankroll, shoe):
    return Game(Position(rules, (bankroll,), count_values(shoe.cards)), shoe)
