"""Reading a player's own index plays, such as "16 v T" = "stand 0" or insurance = 3."""

import re
from collections.abc import Iterable

from bj_tui.game.cards import VALUE_NAMES, parse_cards, total_of
from bj_tui.game.position import Action
from bj_tui.odds.chart import Cell
from bj_tui.parsing.fields import fold, nearest
from bj_tui.parsing.hands import cards_for_total, read_up_card
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.training.counting import SYSTEMS, SystemName
from bj_tui.training.indices import IndexPlay, total_cell
from bj_tui.training.own_indices import Departure, OwnIndices

MAX_INDEX = 50

_INSURANCE = ("insurance", "insure", "ins", "seguro")
_OFF = ("off", "no", "none", "never", "false", "chart", "nunca")
_WORDS = {
    Action.HIT: "h pedir",
    Action.STAND: "s stay quedarse plantarse",
    Action.DOUBLE: "d doblar",
    Action.SPLIT: "p dividir",
    Action.SURRENDER: "r sur rendirse",
    Action.INSURE: "take asegurar",
}
_MOVES = {word: move for move, words in _WORDS.items() for word in (move, *words.split())}

_AGAINST = re.compile(r"(.+?) ?(?:vs?\.?|versus|against|contra) ?(?:an? )?(\S+)")
_PLAY = re.compile(
    r"(?P<move>[a-z]*?) ?"
    r"(?:(?P<up_to><=|≤|at or below|hasta)|(?P<below>below|under|bajo|<)"
    r"|at|from|desde|con|@|>=|≥|:)? ?"
    r"(?P<index>[+-]? ?[0-9]{1,3}(?:[.,][0-9]{1,3})?)"
    r"(?:(?P<or_less> ?-| or (?:less|lower|below)| o menos)| ?\+| or more| o más)?"
)
_BETWEEN_PLAYS = re.compile(r"[;/]|,(?![0-9])|\b(?:and|y)\b")


def read_system(text: str, key: str = "--system") -> SystemName:
    """Read a counting system by its name or its title: "hi-opt-2" or "Hi-Opt II"."""
    for name, system in SYSTEMS.items():
        if fold(text) in (fold(name), fold(system.title)):
            return name
    names = list(SYSTEMS)
    raise Refusal(
        Reason.BAD_VALUE, key=key, value=text, choices=names, nearest=nearest(text, names)
    )


def read_indices(typed: Iterable[tuple[str, object]]) -> OwnIndices:
    """Read the (hand, plays) pairs of an `[indices]` section. Refuse a play given twice."""
    own: dict[Cell | None, tuple[IndexPlay, ...]] = {}
    for key, value in typed:
        cell = None if fold(key) in _INSURANCE else _read_cell(key)
        text = _normalised("; ".join(map(str, value)) if isinstance(value, list) else str(value))
        parts = [] if text in _OFF else _BETWEEN_PLAYS.split(text)
        plays = tuple(_read_play(cell, part.strip(), key) for part in parts)
        together = (*own.get(cell, ()), *plays)
        is_also_off = cell in own and not (plays and own[cell])
        if is_also_off or len({play.action for play in together}) < len(together):
            raise Refusal(Reason.REPEATED_KEY, key=key)
        own[cell] = together
    return own


def _normalised(text: str) -> str:
    return " ".join(re.sub("[−–]", "-", text.lower()).replace("_", " ").split())


def _read_cell(key: str) -> Cell:
    refusal = Refusal(Reason.UNKNOWN_KEY, Cause.INDEX_HAND, key=key)
    if not (match := _AGAINST.fullmatch(_normalised(key[:80].replace("-", " ")))):
        raise refusal
    hand = f"hard {match[1]}" if match[1] in ("4", "5", "6", "7", "8", "9", "10") else match[1]
    try:
        up, by_total = VALUE_NAMES[read_up_card(match[2]).value - 1], cards_for_total(hand)
        cards = by_total or parse_cards(hand)
    except Refusal:
        raise refusal from None
    points, soft = total_of(cards)
    if len(cards) != 2 or points == 21:
        raise refusal
    if not by_total and cards[0].value == cards[1].value:
        return Cell("pair", VALUE_NAMES[cards[0].value - 1], up)
    return Cell("soft" if soft else "hard", str(points), up)


def _read_play(cell: Cell | None, text: str, key: str) -> IndexPlay:
    if match := _PLAY.fullmatch(text):
        index = float(match["index"].replace(",", ".").replace(" ", ""))
        if abs(index) <= MAX_INDEX and index == round(index, 0 if cell else 1):
            is_inclusive = bool(match["up_to"] or match["or_less"])
            if is_inclusive or match["below"]:
                # Counts are rounded down, so "at or below -1" is "below 0".
                if departure := _departure(cell, match["move"], int(index) + is_inclusive):
                    return departure
            elif move := _move(cell, match["move"]):
                index = int(index) if index.is_integer() else index
                return IndexPlay(cell, move, index, source="own")
            elif cell and _MOVES.get(match["move"]) is Action.HIT:
                details = {"key": key, "value": text, "index": int(index)}
                raise Refusal(Reason.BAD_VALUE, Cause.INDEX_HIT, **details)
    cause = Cause.INDEX_MOVE if cell else Cause.INDEX_TENTHS
    raise Refusal(Reason.BAD_VALUE, cause, key=key, value=text, low=-MAX_INDEX, high=MAX_INDEX)


def _departure(cell: Cell | None, word: str, index: int) -> Departure | None:
    """Return the play that makes this move below the index, or None if that makes no sense."""
    if cell is None:
        return None
    usual = _usual_move(cell)
    below = _MOVES.get(word) if word else _usual_move_below(cell)
    if below not in (Action.HIT, Action.STAND) or below is usual:
        return None
    return Departure(cell, usual, index, source="own", below=below)


def _usual_move_below(cell: Cell) -> Action:
    """Return the move that a bare "-1-" means. A high hand that is not doubled or split stands."""
    is_high = int(total_cell(cell).row) >= 18
    return Action.STAND if is_high and _usual_move(cell) is not Action.STAND else Action.HIT


def _move(cell: Cell | None, word: str) -> Action | None:
    """Return the move to make at the index and above, or None if the hand cannot make it."""
    usual, named = _usual_move(cell), _MOVES.get(word)
    if not word or named is usual:
        return usual
    is_split = named is Action.SPLIT and cell is not None and cell.section == "pair"
    is_any_hands = named in (Action.STAND, Action.DOUBLE, Action.SURRENDER)
    return named if cell and (is_split or is_any_hands) else None


def _usual_move(cell: Cell | None) -> Action:
    """Return the move that a bare number means on a printed chart of indices."""
    if cell is None:
        return Action.INSURE
    if cell.section == "pair" and cell.row != "5":
        return Action.SPLIT
    section, points, up = total_cell(cell)
    stands = int(points) >= 18 and up in "9TA" if section == "soft" else int(points) >= 12
    return Action.STAND if stands else Action.DOUBLE
