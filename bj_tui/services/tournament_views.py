"""What a player is shown of a tournament at each moment of a round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bj_tui.game.money import Cents
from bj_tui.game.position import Phase, Position
from bj_tui.game.seats import PlayerId
from bj_tui.game.tournament import Scoreboard
from bj_tui.services.view import Standing, TournamentState, View
from bj_tui.storage.session_records import Session


def tournament_now(
    session: Session, position: Position, viewer: PlayerId
) -> TournamentState | None:
    """Return the tournament as it stands, if the session has one."""
    if (tournament := session.tournament) is None:
        return None
    scoreboard = tournament.scoreboard(position.rules)
    return _state(session, scoreboard, position, tournament.bets, viewer)


def tournament_at(session: Session, position: Position, viewer: PlayerId) -> TournamentState | None:
    """Return the tournament as it stood at an event, so that no result shows before its cards."""
    if (tournament := session.tournament) is None:
        return None
    assert session.round
    played = session.round.number - tournament.rounds_before - (position.phase is not Phase.BETTING)
    scoreboard = Scoreboard(position.rules, tournament.rounds, tournament.history[: played + 1])
    return _state(session, scoreboard, position, (0,) * len(tournament.entrants), viewer)


def with_bets_in_turn(shown: View, events: Sequence[View], latest: View) -> list[View]:
    """Return the views of a round's new events, with a view for each new bet before and after.

    `shown` is the last view that the player was given, and `latest` is the table as it stands.
    """
    views = [*_bets_between(shown, events[0] if events else latest), *events]
    if events and events[-1].position.phase is Phase.BETTING:
        views += _bets_between(events[-1], latest)
    if views and views[-1].event is None:
        views[-1] = latest
    elif views and (views[-1].tournament, views[-1].position) != (
        latest.tournament,
        latest.position,
    ):
        views.append(latest)  # the opponents have finished by themselves, or the money is back
    return views


def _bets_between(earlier: View, later: View) -> Iterator[View]:
    """Yield a view for each bet that `later` has and `earlier` lacks, in the order of betting."""
    before, after = earlier.running_tournament, later.running_tournament
    if not (before and after and before.scoreboard == after.scoreboard):
        return
    while (number := before.to_bet) is not None and (standing := after.standings[number]).bet:
        standings = (*before.standings[:number], standing, *before.standings[number + 1 :])
        to_bet = before.scoreboard.next_to_bet([each.bet for each in standings])
        before = before._replace(standings=standings, to_bet=to_bet)
        yield replace(earlier, tournament=before, event=None, by_house=False)


def _state(
    session: Session,
    scoreboard: Scoreboard,
    position: Position,
    bets: Sequence[Cents],
    viewer: PlayerId,
) -> TournamentState:
    tournament, is_betting = session.tournament, position.phase is Phase.BETTING
    assert tournament
    if not is_betting:
        hands = position.hands
        bets = [sum(hand.bet for hand in hands if hand.owner == at) for at in range(len(bets))]
    standings = (
        Standing(
            entrant=number,
            name=session.name_of(entrant),
            player_id=entrant.player,
            place=place,
            chips=scoreboard.chips[number],
            bet=bets[number],
            out_in_round=scoreboard.out_in_round(number),
            is_helped=entrant.is_helped,
            is_house_bet=bets[number] > 0 and entrant.house_bet_round == scoreboard.round,
        )
        for number, (entrant, place) in enumerate(
            zip(tournament.entrants, scoreboard.places, strict=True)
        )
    )
    return TournamentState(
        level=tournament.level,
        scoreboard=scoreboard,
        standings=tuple(standings),
        own_entrant=tournament.entrant_of(viewer),
        to_bet=scoreboard.next_to_bet(bets) if is_betting else None,
    )
