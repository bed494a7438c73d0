"""The questions of the drills. Each has an `item`: the key under which progress is saved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor
from random import Random
from typing import NamedTuple

from bj_tui.game.cards import DECK, Card
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Cell, Chart, cell_or_insurance
from bj_tui.odds.situations import example, long_hands_in
from bj_tui.training.counting import System, by_half_decks
from bj_tui.training.indices import IndexPlay, counted_play, first_play_for
from bj_tui.training.ramp import Ramp

PROFESSIONAL_SECONDS = 25  # to count down a deck

Reply = Action | float


class Counted(NamedTuple):
    """The index play that a question is about, and the count that the player is given."""

    play: IndexPlay
    system: System
    reading: float


@dataclass(frozen=True)
class HandQuestion:
    """A flash card that asks for the right move."""

    item: str
    answer: Action
    position: Position
    counted: Counted | None = None  # only in the drill of index plays
    slow_after = 4.0  # seconds


@dataclass(frozen=True)
class Countdown:
    """Most of a deck, shown a few cards at a time. The answer is its running count."""

    item: str
    answer: int
    groups: tuple[tuple[Card, ...], ...]
    held_out: tuple[Card, ...]
    slow_after = 2.0 * PROFESSIONAL_SECONDS


@dataclass(frozen=True)
class TrayQuestion:
    """A discard tray. It asks for the decks left or, if `running` is given, the true count."""

    item: str
    answer: float
    decks: int
    discards: int
    decks_left: float
    running: int | None = None
    slow_after = 8.0


@dataclass(frozen=True, kw_only=True)
class LandmarkQuestion(TrayQuestion):
    """A question for an unbalanced system, which has no true count to ask for.

    It asks where the running count starts, or how far it is past the key count or the pivot.
    """

    system: System
    key_count: int | None


@dataclass(frozen=True, kw_only=True)
class BetQuestion(TrayQuestion):
    """A tray and a running count. It asks for the ramp's bet, in cents."""

    system: System
    ramp: Ramp  # in dollars, as it is bet at this table
    also_right: frozenset[Cents]  # the bets for other careful readings of the tray
    slow_after = 10.0


Question = HandQuestion | Countdown | TrayQuestion


def cell_item(cell: Cell | None) -> str:
    """Return a cell's name in saved progress, such as "hard 16 T"."""
    return " ".join(cell) if cell else "insurance"


def hand_in(cell: Cell | None, rules: Rules, rng: Random, size: int | None = None) -> Position:
    """Return a random hand in this cell of the chart, or for None an offer of insurance."""
    if cell:
        return example(rules, cell, rng, size)
    position = example(rules, Cell("hard", str(rng.randint(12, 19)), "A"), rng)
    return replace(position, phase=Phase.INSURANCE)


class Case(NamedTuple):
    """What a flash card is about. One cell of the chart may have several cases."""

    cell: Cell | None
    cards: int | None = None  # the number of cards in the hand, if that changes the move
    before_peek: bool = False

    @property
    def item(self) -> str:
        """The key under which progress on this case is saved."""
        if self.cards:
            return f"{cell_item(self.cell)} {self.cards} cards"
        return cell_item(self.cell) + (" early" if self.before_peek else "")


def cases_in(cell: Cell | None, rules: Rules, chart: Chart) -> Iterator[Case]:
    """Yield the cases that there are to learn in a cell. None stands for insurance."""
    if cell is None or cell.row != "21":
        yield Case(cell)
    if cell is None:
        return
    has_two_cards = cell.section == "pair" or (cell.section == "hard" and int(cell.row) < 20)
    if has_two_cards and rules.asks_surrender_before_peek(Card(cell.up).value):
        yield Case(cell, before_peek=True)
    for cards in chart.by_cards:
        if _depends_on_cards(cell, cards, chart) and long_hands_in(cell, cards):
            yield Case(cell, cards)


def _depends_on_cards(cell: Cell, cards: int, chart: Chart) -> bool:
    """Return whether this many cards change the cell's move, or it borders on such a cell."""
    if cell.section == "pair":
        return False
    usual, changed = (chart.stands_from(cell.section, cell.up, n) or 21 for n in (2, cards))
    return usual != changed and min(usual, changed) <= int(cell.row) <= max(usual, changed)


def flash_card(case: Case, rules: Rules, chart: Chart, rng: Random) -> HandQuestion:
    """Return a basic strategy question on a random hand of this case."""
    position = hand_in(case.cell, rules, rng, case.cards)
    if case.before_peek:
        position = replace(position, phase=Phase.SURRENDER)
    return HandQuestion(case.item, chart.play(position), position)


def card_for(position: Position, chart: Chart) -> HandQuestion:
    """Return a basic strategy question on this very hand."""
    return HandQuestion(cell_item(cell_or_insurance(position)), chart.play(position), position)


def index_item(play: IndexPlay) -> str:
    """Return the key under which progress on an index play is saved."""
    return f"{cell_item(play.cell)} {play.action}"


def index_card(
    play: IndexPlay,
    rules: Rules,
    chart: Chart,
    indices: Sequence[IndexPlay],
    system: System,
    rng: Random,
) -> HandQuestion:
    """Return a question on an index play, at a random count near its index."""
    position = hand_in(play.cell, rules, rng)
    if play.action is not Action.SURRENDER:
        if first_play_for(position, chart, indices) != play:  # a surrender would come first
            position = replace(position, rules=rules.but(surrender="none"))
    elif rules.asks_surrender_before_peek(position.dealer[0].value):
        position = replace(position, phase=Phase.SURRENDER)
    step = 0.2 if play.index % 1 else 1
    count = round(play.index + step * rng.choice((-2, -1, -1, 0, 0, 1)), 1)
    answer = counted_play(position, chart, indices, count)
    return HandQuestion(index_item(play), answer, position, Counted(play, system, count))


def countdown(system: System, at_a_time: int, rng: Random) -> Countdown:
    """Return a shuffled deck to count, with a few cards held out so that the answer varies."""
    deck = rng.sample(DECK, len(DECK))
    held = rng.randint(3, 6)
    shown = deck[held:]
    groups = tuple(tuple(shown[at : at + at_a_time]) for at in range(0, len(shown), at_a_time))
    return Countdown(f"by {at_a_time}", system.tally(shown), groups, tuple(deck[:held]))


def tray_step(decks: int) -> float:
    """Return how finely the decks left must be judged, in decks."""
    return 0.25 if decks <= 2 else 0.5


def tray_items(decks: int) -> dict[str, float]:
    """Return the items of the tray drill, each with its number of decks left."""
    step = tray_step(decks)
    depths = [step * n for n in range(1, round(decks / step))]
    return {f"{task} {left:g}": left for left in depths for task in ("judge", "divide")}


def tray_pair(
    decks: int, left: float, system: System, rng: Random
) -> tuple[TrayQuestion, TrayQuestion]:
    """Return two questions on one tray: the decks left, and then the true count."""
    discards = _discards_near(decks, left, rng)
    reach = max(round(5 * left), 3) * max(system.tags)
    running = rng.choice([count for count in range(-reach // 2, reach + 1) if count])
    return (
        TrayQuestion(f"judge {left:g}", left, decks, discards, left),
        TrayQuestion(f"divide {left:g}", floor(running / left), decks, discards, left, running),
    )


def _discards_near(decks: int, left: float, rng: Random) -> int:
    blur = round(tray_step(decks) * 6)  # a real tray is seldom exactly on a mark
    return round((decks - left) * len(DECK)) + rng.randint(-blur, blur)


def bet_items(ramp: Ramp) -> dict[str, int]:
    """Return the items of the betting drill: the counts on both sides of each step of the ramp."""
    counts = [count - below for count, _amount in ramp.steps for below in (1, 0)]
    return {f"at {count}": count for count in counts or [0]}


def bet_question(count: int, ramp: Ramp, rules: Rules, system: System, rng: Random) -> BetQuestion:
    """Return a question on the bet at this count, or just above if no running count gives it."""
    decks, running = rules.decks, count
    # The top of a shoe cannot have a high count, and its last cards are not dealt.
    depths = [left for left in tray_items(decks).values() if 1 / 6 <= left / decks <= 3 / 4]
    left = rng.choice(depths)
    discards = _discards_near(decks, left, rng)
    reading, others = float(count), set[float]()
    if not system.pivot:
        lowest = ceil(count * left)
        running = rng.randint(lowest, max(ceil((count + 1) * left) - 1, lowest))
        cards_left = decks * len(DECK) - discards
        reading = running / left
        others = {running * len(DECK) / cards_left, *by_half_decks(running, cards_left / len(DECK))}
    return BetQuestion(
        f"at {count}",
        ramp.bet(reading, rules),
        decks,
        discards,
        left,
        running,
        system=system,
        ramp=ramp.at(rules),
        also_right=frozenset(ramp.bet(other, rules) for other in others),
    )


def landmarks(system: System, key_count: int | None, decks: int) -> dict[str, int]:
    """Return, by item, the running counts that a player of an unbalanced system must know."""
    known = {"start": system.start(decks), "key": key_count, "pivot": system.pivot}
    return {item: count for item, count in known.items() if count is not None}


def landmark_question(
    item: str, decks: int, system: System, key_count: int | None, rng: Random
) -> LandmarkQuestion:
    """Return a question on one of the `landmarks`."""
    landmark, left, running = landmarks(system, key_count, decks)[item], float(decks), None
    if item != "start":
        left = rng.choice([*tray_items(decks).values()])
        running = landmark + rng.randint(-5, 5)
    answer = landmark if running is None else running - landmark
    discards = round((decks - left) * len(DECK))
    return LandmarkQuestion(
        item, answer, decks, discards, left, running, system=system, key_count=key_count
    )
