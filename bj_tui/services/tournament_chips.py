"""Keeps a tournament's chips and bets in its session, and has the opponents bet and play."""

from random import Random

from bj_tui.game.bets import affordable_circles
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.tournament import BettingTurn, Opponent
from bj_tui.odds.chart import Chart
from bj_tui.storage.session_records import Session
from bj_tui.storage.tournament_records import Tournament


def opponents_move(
    session: Session, opponent: Opponent, position: Position, chart: Chart
) -> Action:
    """Return the move of the opponent whose turn it is."""
    from bj_tui.tournament.opponents import choose_move  # noqa: PLC0415 - not for the first frame

    assert session.tournament
    return choose_move(opponent, position, session.tournament.scoreboard(position.rules), chart)


def with_chips_of(position: Position, session: Session, chart: Chart) -> Session:
    """Copy the chips into the session. After a round, go on to a player's bet, or to the end."""
    assert session.tournament
    tournament = session.tournament.with_chips(position.bankrolls)
    if position.phase is not Phase.BETTING:
        return session.with_tournament(tournament)
    scoreboard = tournament.scoreboard(position.rules).after_round(position.bankrolls)
    opponents = [entrant.opponent for entrant in tournament.entrants]
    if all(opponents[number] for number in scoreboard.still_in):
        from bj_tui.tournament.play_out import play_out  # noqa: PLC0415 - not for the first frame

        scoreboard = play_out(scoreboard, opponents, chart, tournament.seed)
    tournament = tournament.model_copy(update={"history": scoreboard.history})
    session = session.with_tournament(tournament.with_chips(scoreboard.chips))
    if scoreboard.is_over:
        return _closed(session, tournament)
    for number, player_id in enumerate(tournament.players):
        if player_id is not None:
            circles = session.players[player_id].circles_cents
            circles = affordable_circles(circles, position.seen_by(number))
            session = session.with_player(player_id, circles_cents=circles)
    return with_opponents_bets(session, position, chart)


def with_opponents_bets(session: Session, position: Position, chart: Chart) -> Session:
    """Have the opponents bet in turn, until a player must bet or everyone has."""
    from bj_tui.tournament.opponents import choose_bet  # noqa: PLC0415 - not for the first frame

    tournament = session.tournament
    assert tournament
    scoreboard = tournament.scoreboard(position.rules)
    while (number := scoreboard.next_to_bet(tournament.bets)) is not None:
        if (opponent := tournament.entrants[number].opponent) is None:
            break
        # Each bet has a generator of its own, so that a resumed tournament makes the same ones.
        random = Random(f"{tournament.seed}/{scoreboard.round}/{number}")
        turn = BettingTurn(scoreboard, tournament.bets, number, position.unseen)
        bet = choose_bet(opponent, turn, chart, random)
        tournament = tournament.with_entrant(number, bet_cents=bet)
    return session.with_tournament(tournament)


def _closed(session: Session, tournament: Tournament) -> Session:
    """Give the players their ordinary bets back, and count the win at a shared table."""
    places = tournament.scoreboard(session.setup.rules).places
    for entrant, place in zip(tournament.entrants, places, strict=True):
        if entrant.player is None:
            continue
        session = session.with_player(entrant.player, circles_cents=entrant.usual_circles_cents)
        if place == 1 and session.is_shared:
            wins = session.member(entrant.player).tournaments_won + 1
            session = session.with_member(entrant.player, tournaments_won=wins)
    return session
