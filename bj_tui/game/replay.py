"""Playing a stored round again. Resuming, grading and review all use this."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, repeat

from bj_tui.game.cards import Card
from bj_tui.game.position import Action, Position
from bj_tui.game.round import Advance, Game, act, deal
from bj_tui.game.seats import Seat
from bj_tui.game.shoe import Shoe

_NEVER_DEALT = Card("T")


def replay(
    start: Position, seats: Sequence[Seat], cards: Sequence[Card], actions: Iterable[Action]
) -> Advance:
    """Deal `cards` to `seats` and make the moves. Return the game and all its events so far.

    The returned shoe has the right size, but it is padded with cards that mean nothing.
    """
    script = chain(cards, repeat(_NEVER_DEALT))
    top = tuple(islice(script, start.cards_left))
    shoe = Shoe(lambda pile, _: tuple(islice(script, len(pile))), top)
    game, events = deal(Game(start, shoe), seats)
    for action in actions:
        game, more = act(game, action)
        events += more
    return Advance(game, events)
