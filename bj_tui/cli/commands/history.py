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
from bj_tui.cli.session_choice import chosen_sessions, no_rounds_message
from bj_tui.game.cards import format_cards, total_of
from bj_tui.game.seats import INSURANCE
from bj_tui.services.context import Context
from bj_tui.services.history import (
    PlayedHand,
    PlayedRound,
    played_rounds,
    side_bets_on,
    was_counting,
)
from bj_tui.wording import review as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import date_and_time, money
from bj_tui.wording.play import outcome_name

_COLUMNS = (
    *("session", "round", "ended_at", "hands", "dealer", "actions", "outcomes"),
    *("wagered_cents", "net_cents", "bankroll_cents", "rebuy_cents"),
    *("bet_cents", "count_system", "running_count", "true_count"),
    *("side_bets_cents", "side_bets_net_cents", "house_actions"),
)
# Text that starts with a letter, but that a spreadsheet converts: a truth value, or a date.
_CONVERTED_BY_SPREADSHEETS = re.compile(
    r"(?i)\s*(true|false|verdadero|falso|"
    r"(jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic)\w*?[\s./,-]*\d.*)\s*"
)


def run(context: Context, arguments: Any) -> None:
    """Print each finished round of the chosen sessions as text, JSON or CSV."""
    sessions = chosen_sessions(context, arguments)
    total = sum(saved.state.rounds for saved in sessions)
    rounds: Iterable[PlayedRound] = played_rounds(context.saves, sessions)
    if not sys.stdout.isatty():  # on a terminal the lines themselves show progress
        rounds = with_progress(rounds, total)
    if arguments.json:
        sys.stdout.writelines(json.dumps(_as_json(played)) + "\n" for played in rounds)
    elif arguments.csv:
        _write_csv(rounds, with_bom=not all(saved.name.isascii() for saved in sessions))
    else:
        with_name, with_count = len(sessions) > 1, context.preferences.settings.is_counting
        lines = (
            _line_for_people(played, with_name=with_name, with_count=with_count)
            for played in rounds
        )
        print(next(lines, None) or no_rounds_message(context.saves, arguments.session))
        sys.stdout.writelines(line + "\n" for line in lines)


def _as_json(played: PlayedRound) -> dict[str, object]:
    share, count = played.share, played.count_at_deal
    return {
        "session": played.saved.name,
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
        "true_count": _floor_to_hundredths(count.true),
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


def _write_csv(rounds: Iterable[PlayedRound], *, with_bom: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    if with_bom:  # Excel needs a byte order mark to read accents, but it can confuse a script
        sys.stdout.write("\ufeff")
    writer = csv.writer(sys.stdout)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_csv_row, rounds))


def _csv_row(played: PlayedRound) -> tuple[object, ...]:
    """Return a round's cells, in the order of `_COLUMNS`."""
    share, count, side_bets = played.share, played.count_at_deal, played.side_bets
    return (
        _spreadsheet_text(played.saved.name),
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
        _floor_to_hundredths(count.true),
        sum([wager.bet_cents for wager in side_bets]),
        sum([wager.net_cents for wager in side_bets]),
        " ".join([move.action for move in played.moves if move.by_house]),
    )


def _floor_to_hundredths(count: float | None) -> float | None:
    """Round a count down, as indices and ramps do: 1.999 has not reached 2."""
    return None if count is None else floor(count * 100 + 1e-9) / 100


@cache
def _spreadsheet_text(name: str) -> str:
    """Add an apostrophe where a spreadsheet would take the name for a formula, number or date."""
    name = re.sub(r";(?=[\s\"]*[=+\-@])", ";'", name)  # a semicolon may start a new cell
    is_plain = name[0].isalpha() and not _CONVERTED_BY_SPREADSHEETS.fullmatch(name)
    return name if is_plain else f"'{name}"


def _line_for_people(played: PlayedRound, *, with_name: bool, with_count: bool) -> str:
    share = played.share
    hands = " | ".join(
        f"{format_cards(hand.cards)} ({outcome_name(hand.result.outcome)})" for hand in played.hands
    )
    cards = _("{hand} v {up}").format(hand=hands, up=format_cards(played.dealer)) if hands else ""
    remarks = [cards, *words.remarks(played)]
    if with_count or was_counting(played.person):
        remarks.append(words.bet_and_count(played))
    return (
        f"{played.saved.name if with_name else ''}{played.round.number:>5}"
        f"  {date_and_time(share.ended_at.timestamp())}"
        f" {money(share.net_cents, signed=True) if hands else '':>10}"
        f" {money(share.bankroll_cents):>11}  {'; '.join(filter(None, remarks))}"
    )
