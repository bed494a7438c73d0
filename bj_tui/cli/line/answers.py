"""What each command of line mode does, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil

from bj_tui.cli.line.commands import Command
from bj_tui.cli.line.help import line_mode_help, side_bets_help
from bj_tui.cli.line.hosting import run_host_command
from bj_tui.cli.line.json_state import advice_json, last_round_advice_json
from bj_tui.cli.line.narration import Narrator, describe_table, prompt
from bj_tui.cli.line.tournament import standings
from bj_tui.game.bets import bets_in
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Position
from bj_tui.game.side_bets import SIDE_BETS
from bj_tui.game.tournament import DEFAULT_ROUNDS, MAX_ROUNDS
from bj_tui.parsing.amounts import read_bets, read_stake, whole_number
from bj_tui.parsing.fields import number_within, side_bet_called
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.coaching import is_last_round_turn
from bj_tui.services.context import Context
from bj_tui.services.daily import Daily, Score
from bj_tui.services.results import scoreboard
from bj_tui.services.table import TableService
from bj_tui.training.counting import SYSTEMS
from bj_tui.wording import advice as coach
from bj_tui.wording import daily, last_round
from bj_tui.wording.counter import off_the_ramp, ramp_in_full
from bj_tui.wording.friends import next_bet, score_line

_MAX_WATCHED_ROUNDS = 100  # for one `watch` command


@dataclass
class Answer:
    """The reply to one command: sentences for `--plain`, and extra keys for `--json`."""

    sentences: list[str] = field(default_factory=list)
    extras: dict[str, object] = field(default_factory=dict)
    refusal: Refusal | None = None


def answer_to(
    command: Command, context: Context, table: TableService, narrator: Narrator
) -> Answer:
    """Carry out one command, and return what to say about it."""
    table.sync()
    view, remarks = table.view, []
    match command.name:
        case "bet":
            views = table.bet(read_bets(command.words, view.position))
            if view.position.active is not None or table.view.is_waiting:  # no prompt will say it
                remarks = [next_bet(table.view)]
        case "side" if command.words:
            views = table.side_bet(*_read_side_bet(command.words, view.position.rules.side_bets))
        case "side":
            return Answer(side_bets_help(view.position.rules))
        case "deal":
            views = table.deal()
            if not view.is_in_tournament:
                remarks = _remark_on_bet(table, view.position, bets_in(view.circles))
        case "watch":
            return _watch(table, narrator, " ".join(command.words) or "1")
        case "leave":
            views = table.give_up_seat() if view.shared else table.change_shoe()
        case "rebuy":
            views = table.rebuy()
        case "say":
            table.say(" ".join(command.words))
            views = []
        case "tournament":
            rounds = " ".join(command.words) or str(DEFAULT_ROUNDS)
            views = table.propose_tournament(number_within("tournament", rounds, 1, MAX_ROUNDS))
        case "clock" | "remove" | "invite":
            return Answer(run_host_command(command, context, table))
        case "wait":
            views = []
        case "look":
            return Answer(list(describe_table(view)))
        case "help":
            lines = line_mode_help(view, is_guest=context.is_guest)
            return Answer(lines, {"help": lines})
        case "english" | "spanish":
            table.change_settings({"language": "en" if command.name == "english" else "es"})
            table.save_settings(["language"])
            return Answer()
        case "scores":
            return _scores(context, table)
        case "count":
            return _count(table)
        case "hint":
            return _hint(table)
        case move:
            views = table.act(Action(move))
            if action := table.coaching.move_to_grade(view, views):
                remarks = coach.remarks(
                    table.coaching.grade(view.position, action, view.tournament)
                )
    return Answer([*remarks, *narrator.tell(views)])


def prompt_or_score(context: Context, table: TableService) -> Answer:
    """Return the end of every reply: the prompt, or the score of a finished daily challenge."""
    view, settings = table.view, table.coaching.settings
    if view.is_over and view.day:
        return _daily_score(context, view.session)
    is_betting = view.position.active is None and not (view.is_waiting or view.has_left)
    is_betting = is_betting and not view.is_in_tournament  # where the ramp does not apply
    if is_betting and (bet := table.coaching.advised_bet(view.position)) is not None:
        return Answer([ramp_in_full(bet, settings, view.position.rules), prompt(view)])
    return Answer([prompt(view)])


def _read_side_bet(words: Sequence[str], offered: Sequence[str]) -> tuple[str, Cents]:
    """Return the name and amount in the words after `side`."""
    *name, amount = words
    if not name or not any(map(str.isdigit, amount)) or side_bet_called(amount) in SIDE_BETS:
        raise Refusal(Reason.BAD_AMOUNT, Cause.SIDE_BET_FORM)
    return side_bet_called(" ".join(name), offered), read_stake(amount)


def _scores(context: Context, table: TableService) -> Answer:
    view = table.view
    places = [standings(view.running_tournament)] if view.running_tournament else []
    if not view.shared:
        if places:
            return Answer(places)
        raise Refusal(Reason.NOT_SHARED, table=view.session)
    board = scoreboard(context, table.settings, view.session, view.player_id)
    rows = [(player, *board[player.player_id][1:]) for player in view.shared.players]
    scores = [
        {"name": player.name, "net_cents": player.result, "right": right, "decisions": decisions}
        for player, right, decisions in rows
    ]
    return Answer(places or [score_line(*row) for row in rows], {"scores": scores})


def _count(table: TableService) -> Answer:
    position, coaching = table.view.position, table.coaching
    count, name = coaching.count(position), coaching.settings.count_system
    parts = ", ".join(f"{label.lower()} {value}" for label, value in coach.count_parts(count))
    sentences = [f"{SYSTEMS[name].title}: {parts}."]
    # A coach that advises before each bet gives the ramp's bet in the prompt instead.
    is_betting = position.active is None and not table.view.is_in_tournament
    should_give_bet = is_betting and not coaching.settings.advises
    if should_give_bet and (bet := coaching.ramp_bet(position)) is not None:
        sentences.append(ramp_in_full(bet, coaching.settings, position.rules))
    return Answer(sentences, {"count": count._asdict() | {"system": name}})


def _hint(table: TableService) -> Answer:
    if is_last_round_turn(table.view):
        return _last_round_hint(table)
    if table.view.running_tournament and table.view.position.active is None:
        raise Refusal(Reason.NO_HAND_IN_PLAY, Cause.NO_ADVICE_ON_BET)
    advice = table.coaching.advise(table.view.position)
    table.record_hint(advice.position)
    sentences = [
        f"{coach.recommendation(advice)} {coach.aside(advice)}".strip(),
        coach.values(advice),
    ]
    return Answer(sentences, {"advice": advice_json(advice)})


def _last_round_hint(table: TableService) -> Answer:
    view = table.view
    advice = table.coaching.advise_last_round(view)
    figures = last_round_advice_json(advice)
    if view.position.is_own_turn:  # a move's other keys are the same as in any round
        figures = advice_json(table.coaching.advise(view.position)) | figures
    table.record_hint(view.position)
    sentences = [
        last_round.recommendation(advice),
        last_round.chances(advice),
        last_round.assumptions(advice),
    ]
    return Answer(sentences, {"advice": figures})


def _watch(table: TableService, narrator: Narrator, rounds: str) -> Answer:
    sentences = []
    if table.view.shared and whole_number(rounds) != 1:
        raise Refusal(Reason.BAD_VALUE, Cause.WATCH_ONE_ROUND)
    for _round in range(number_within("watch", rounds, 1, _MAX_WATCHED_ROUNDS)):
        position, views = table.view.position, table.watch()
        sentences += [*_remark_on_bet(table, position, ()), *narrator.tell(views)]
    return Answer(sentences)


def _remark_on_bet(table: TableService, position: Position, bets: Sequence[Cents]) -> list[str]:
    missed = table.coaching.missed_bet(position, bets)
    return [] if missed is None else [off_the_ramp(missed, table.coaching.settings)]


def _daily_score(context: Context, session: str) -> Answer:
    score = _graded_daily(context, session)
    share, wait = daily.share_line(score), max(ceil(score.next_at - context.clock.time()), 0)
    facts = {
        "day": str(score.day),
        "right": score.counted,
        "streak": score.streak,
        "best_streak": score.best_streak,
        "seconds_to_next": wait,
        "share": share,
        "marks": score.marks,
    }
    sentences = [*daily.verdict(score), *daily.corrections(score), daily.when_to_come_back(wait)]
    return Answer([*sentences, share], {"daily": facts})


@lru_cache(maxsize=1)
def _graded_daily(context: Context, session: str) -> Score:
    """Return a finished daily's score. It is cached, because every later reply repeats it."""
    return Daily(context).score(session)
