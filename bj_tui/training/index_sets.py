"""Choosing the index plays to learn first: the published ones, or those that gain most."""

from collections.abc import Sequence

from bj_tui.game.rules import Rules
from bj_tui.training.counting import SystemName
from bj_tui.training.indices import PUBLISHED, IndexPlay

_UNAFFECTED_BY_SOFT_17 = tuple("789T")  # up cards from which the dealer never reaches a soft 17


def published_indices(rules: Rules, system: SystemName = "hi-lo") -> tuple[IndexPlay, ...]:
    """Return the published plays that hold at this table.

    They are for Hi-Lo with four or more decks, a hole card, no early surrender and no Charlie.
    """
    is_usual = rules.hole_card and rules.surrender in ("late", "none") and not rules.charlie
    if system != "hi-lo" or rules.decks < 4 or not is_usual:
        return ()
    plays = (play for play in PUBLISHED if play.is_allowed(rules))
    return tuple(
        play for play in plays if not (rules.dealer_hits_soft_17 and _depends_on_soft_17(play))
    )


def is_published(rules: Rules, system: SystemName) -> bool:
    """Return whether the whole short set is published, so that nothing need be derived."""
    return bool(published_indices(rules, system)) and not rules.dealer_hits_soft_17


def short_set(
    plays: Sequence[IndexPlay], rules: Rules, system: SystemName
) -> tuple[IndexPlay, ...]:
    """Choose the twenty or so plays to learn first. `plays` is the full set, largest gain first.

    The plays that depend on the soft 17 rule are chosen apart from the others, so that the rule
    cannot change how up cards from 7 to 10 are played.
    """
    valued = {play.key: play for play in plays}
    published = [valued[play.key] for play in published_indices(rules, system)]
    if is_published(rules, system):
        return tuple(published)
    affected = [play for play in plays if _depends_on_soft_17(play)][:13]
    unaffected = [play for play in plays if not _depends_on_soft_17(play)]
    chosen = affected + (published or unaffected[: 7 if rules.surrender == "none" else 9])
    return tuple(play for play in plays if play in chosen)


def _depends_on_soft_17(play: IndexPlay) -> bool:
    return play.cell is not None and play.cell.up not in _UNAFFECTED_BY_SOFT_17
