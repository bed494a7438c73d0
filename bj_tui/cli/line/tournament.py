"""A tournament in line mode: its news, its standings and its prompt."""

from collections.abc import Iterator

from bj_tui.game.position import Phase
from bj_tui.game.tournament import OPPONENTS
from bj_tui.services.view import Standing, TournamentState, View
from bj_tui.wording import tournament as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money


def introduction(view: View) -> Iterator[str]:
    """Yield how the tournament is won, and how each opponent plays."""
    assert view.tournament
    yield words.terms(view.tournament.scoreboard.rounds, view.buy_in)
    for opponent in OPPONENTS[view.tournament.level] if view.tournament.level else ():
        yield f"{words.opponent_name(opponent)} {words.opponent_style(opponent)}"


def describe_tournament(view: View) -> Iterator[str]:
    """Yield the proposal, or the standings with the open bets, or the result and winners."""
    if view.proposal:
        yield words.proposed(view.proposal)
        yield words.accepted_by(view.proposal)
    elif tournament := view.running_tournament:
        if tournament.own is None:
            yield _("A tournament is on. You can play again when it is over.")
        if tournament.scoreboard.played:  # until then, everyone is level
            yield standings(tournament)
        else:
            names = (words.entrant_name(tournament, each) for each in tournament.standings)
            yield _("Players: {names}.").format(names=", ".join(names))
        if view.position.phase is Phase.BETTING:
            yield _round_opens(tournament)
            yield from _new_bets(None, tournament)
    else:
        if view.finished_tournament:
            yield from result(view.finished_tournament)
        if view.shared and view.shared.winners:
            yield words.winners(view.shared.winners)


def tournament_news(before: View, view: View) -> Iterator[str]:
    """Yield what has changed between two views: a proposal, a start, a bet, a round or the end."""
    earlier, tournament = before.running_tournament, view.tournament
    if proposal := view.proposal:
        if before.proposal is None:
            yield words.proposed(proposal)
        elif before.proposal.accepted != proposal.accepted:
            yield words.accepted_by(proposal)
    elif view.running_tournament and earlier is None:
        yield _("The tournament begins.")
        yield from introduction(view)
        yield from describe_tournament(view)
    elif tournament and earlier and tournament.scoreboard == earlier.scoreboard:
        if earlier.to_bet is not None and view.position.phase is Phase.BETTING:
            yield from _new_bets(earlier, tournament)
    elif tournament and earlier and not tournament.scoreboard.is_over:
        yield standings(tournament)
        if _has_a_player_in(tournament):
            yield _round_opens(tournament)
    elif tournament and earlier and view.shared:  # alone, the prompt gives the result
        yield from result(tournament)


def betting_prompt(view: View) -> str:
    """Return the sentence that asks for a bet, with what a win or a loss would leave."""
    assert view.tournament
    chips = _("You have {amount}.").format(amount=money(view.position.bankroll))
    won, lost = words.stakes(view) or (0, 0)
    bet = _("Bet: {bet}. Win and you have {won}; lose and you have {lost}.").format(
        bet=money(sum(view.circles)), won=money(won), lost=money(lost)
    )
    return f"{_('Your turn to bet.')} {chips} {bet} {_('Type deal, or bet and an amount.')}"


def standings(tournament: TournamentState) -> str:
    """Return every entrant's place and chips, in one sentence."""
    rows = (_standing(tournament, standing) for standing in tournament.by_place)
    return _("Standings: {rows}.").format(rows="; ".join(rows))


def result(tournament: TournamentState) -> list[str]:
    """Return who won a tournament that is over, and the final standings."""
    is_helped = tournament.own is not None and tournament.own.is_helped
    helped = [_("You played with help from the coach.")] if is_helped else []
    return [words.verdict(tournament), standings(tournament), *helped]


def _standing(tournament: TournamentState, standing: Standing) -> str:
    chips = money(standing.chips) if standing.out_in_round is None else _("out of chips")
    return f"{words.place_name(standing.place)} {words.entrant_name(tournament, standing)}, {chips}"


def _round_opens(tournament: TournamentState) -> str:
    first = tournament.standings[tournament.scoreboard.order[0]]
    who = _("You bet first.") if first is tournament.own else _("{name} bets first.")
    return f"{words.round_name(tournament.scoreboard)}. " + who.format(
        name=words.opponent_name(first.name)
    )


def _new_bets(earlier: TournamentState | None, tournament: TournamentState) -> Iterator[str]:
    for number in tournament.scoreboard.order:
        standing = tournament.standings[number]
        if standing.bet and not (earlier and earlier.standings[number].bet):
            yield words.bet_made(tournament, standing)


def _has_a_player_in(tournament: TournamentState) -> bool:
    still_in = (tournament.standings[number] for number in tournament.scoreboard.still_in)
    return any(standing.player_id is not None for standing in still_in)
