"""`bj-tui history`: one line a finished round, streamed so that memory does not grow."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable
from functools import cache
from math import floor
from typing import Any

from bj_tui.cli.output import with_progress
from bj_tui.cli.session_choice import chosen_entries, nothing_played
from bj_tui.game.cards import format_cards, total_of
from bj_tui.game.seats import INSURANCE
from bj_tui.services.context import Context
from bj_tui.services.history import (
    Played,
    PlayedHand,
    played_rounds,
    side_bets_on,
    was_counting,
)
from bj_tui.wording import review as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import moment, money
from bj_tui.wording.play import outcome_name

_COLUMNS = (
    *("session", "round", "ended_at", "hands", "dealer", "actions", "outcomes"),
    *("wagered_cents", "net_cents", "bankroll_cents", "rebuy_cents"),
    *("bet_cents", "count_system", "running_count", "true_count"),
    *("side_bets_cents", "side_bets_net_cents", "house_actions"),
)
# Besides what starts with a digit or a sign: truth values, and dates that start with their month.
_READ_AS_A_VALUE = re.compile(
    r"(?i)\s*(true|false|verdadero|falso|"
    r"(jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic)\w*?[\s./,-]*\d.*)\s*"
)


def run(context: Context, arguments: Any) -> None:
    entries = chosen_entries(context, arguments)
    total = sum(entry.state.rounds for entry in entries)
    rounds: Iterable[Played] = played_rounds(context.saves, entries)
    if not sys.stdout.isatty():  # on a terminal the lines themselves show progress
        rounds = with_progress(rounds, total)
    if arguments.json:
        sys.stdout.writelines(json.dumps(_as_json(played)) + "\n" for played in rounds)
    elif arguments.csv:
        _write_csv(rounds, mark=not all(entry.name.isascii() for entry in entries))
    else:
        named, counting = len(entries) > 1, context.preferences.settings.is_counting
        lines = (_for_people(played, named=named, counting=counting) for played in rounds)
        print(next(lines, None) or nothing_played(context))
        sys.stdout.writelines(line + "\n" for line in lines)


def _as_json(played: Played) -> dict[str, object]:
    share, count = played.share, played.count_at_deal
    return {
        "session": played.entry.name,
        "round": played.round.number,
        "ended_at": share.ended_at.isoformat(),
        "hands": [*map(_hand_json, played.hands)],
        "dealer": {"cards": [*map(str, played.dealer)], "total": total_of(played.dealer).points},
        "actions": [move.action for move in played.moves],
        "wagered_cents": share.wagered_cents,
        "net_cents": share.net_cents,
        "bankroll_cents": share.bankroll_cents,
        "rebuy_cents": played.rebuy,
        "bet_cents": sum(played.bets),
        "count_system": played.person.system,
        "running_count": count.running,
        "true_count": _to_hundredths(count.true),
        "house_actions": [move.action for move in played.moves if move.by_house],
    }


def _hand_json(hand: PlayedHand) -> dict[str, object]:
    spot, cards, result = hand
    insurance = [wager for wager in result.wagers if wager.name == INSURANCE]
    return {
        "spot": spot,
        "cards": [*map(str, cards)],
        "total": total_of(cards).points,
        "outcome": result.outcome,
        "bet_cents": result.bet_cents,
        "net_cents": result.net_cents,
        "insurance_cents": sum(wager.bet_cents for wager in insurance),
        "insurance_net_cents": sum(wager.net_cents for wager in insurance),
        "side_bets": [wager.model_dump() for wager in side_bets_on([result])],
    }


def _write_csv(rounds: Iterable[Played], *, mark: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    if mark:  # Excel needs it to read accents; scripts do better without
        sys.stdout.write("\ufeff")
    writer = csv.writer(sys.stdout)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_as_row, rounds))


def _as_row(played: Played) -> tuple[object, ...]:
    """In the order of _COLUMNS."""
    share, count, side_bets = played.share, played.count_at_deal, played.side_bets
    return (
        _as_text(played.entry.name),
        played.round.number,
        share.ended_at.isoformat(" ", "seconds").removesuffix("+00:00"),
        " | ".join([format_cards(hand.cards) for hand in played.hands]),
        format_cards(played.dealer),
        " ".join([move.action for move in played.moves]),
        " | ".join([hand.outcome for hand in share.hands]),
        share.wagered_cents,
        share.net_cents,
        share.bankroll_cents,
        played.rebuy,
        sum(played.bets),
        played.person.system,
        count.running,
        _to_hundredths(count.true),
        sum([wager.bet_cents for wager in side_bets]),
        sum([wager.net_cents for wager in side_bets]),
        " ".join([move.action for move in played.moves if move.by_house]),
    )


def _to_hundredths(count: float | None) -> float | None:
    """Downward, as indices and ramps take it: 1.999 has not reached 2."""
    return None if count is None else floor(count * 100 + 1e-9) / 100


@cache
def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    name = re.sub(r";(?=[\s\"]*[=+\-@])", ";'", name)  # where a semicolon starts a new cell
    is_plain = name[0].isalpha() and not _READ_AS_A_VALUE.fullmatch(name)
    return name if is_plain else f"'{name}"


def _for_people(played: Played, *, named: bool, counting: bool) -> str:
    share = played.share
    hands = " | ".join(
        f"{format_cards(hand.cards)} ({outcome_name(hand.result.outcome)})" for hand in played.hands
    )
    cards = _("{hand} v {up}").format(hand=hands, up=format_cards(played.dealer)) if hands else ""
    remarks = [cards, *words.remarks(played)]
    if counting or was_counting(played.person):
        remarks.append(words.bet_and_count(played))
    return (
        f"{played.entry.name if named else ''}{played.round.number:>5}"
        f"  {moment(share.ended_at.timestamp())}"
        f" {money(share.net_cents, signed=True) if hands else '':>10}"
        f" {money(share.bankroll_cents):>11}  {'; '.join(filter(None, remarks))}"
    )
