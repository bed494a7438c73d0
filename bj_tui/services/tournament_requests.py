"""What a player may ask for in a tournament, and how a shared table agrees to hold one."""

from bj_tui.game.seats import PlayerId
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.storage.session_records import Session
from bj_tui.storage.tournament_records import TournamentProposal


def check_outside_tournament(session: Session) -> None:
    """Refuse what a tournament does not have, such as a side bet or a rebuy."""
    if session.uses_chips:
        raise Refusal(Reason.TOURNAMENT_OVER if session.is_over else Reason.NOT_IN_TOURNAMENT)


def check_may_change_bet(session: Session, player_id: PlayerId) -> None:
    """Refuse unless the player is still in the tournament, and has yet to bet on this round."""
    if (tournament := session.running_tournament) is None:
        raise Refusal(Reason.TOURNAMENT_OVER)
    number = tournament.entrant_of(player_id)
    if number is None or number not in tournament.scoreboard(session.setup.rules).still_in:
        raise Refusal(Reason.NOT_IN_TOURNAMENT, Cause.ONLY_WATCHING)
    if tournament.bets[number]:
        raise Refusal(Reason.BET_IS_FINAL)


def check_turn_to_bet(session: Session, player_id: PlayerId) -> None:
    """Refuse unless it is this player's turn to bet."""
    if (tournament := session.running_tournament) is None:
        raise Refusal(Reason.TOURNAMENT_OVER)
    if session.mid_hand:
        raise Refusal(Reason.ROUND_IN_PLAY)
    if session.to_bet != tournament.entrant_of(player_id):
        raise Refusal(Reason.NOT_YOUR_TURN)


def with_acceptance(session: Session, player_id: PlayerId, rounds: int) -> Session:
    """Accept the tournament that is proposed or, if there is none, propose one of this length."""
    if session.running_tournament:
        raise Refusal(Reason.TOURNAMENT_IN_PLAY)
    if not session.is_shared:
        raise Refusal(Reason.NOT_SHARED, Cause.NOBODY_TO_CHALLENGE)
    if session.mid_hand:
        raise Refusal(Reason.ROUND_IN_PLAY, Cause.PROPOSED_IN_ROUND)
    if session.proposal is None:
        proposal = TournamentProposal(rounds=rounds, accepted=(player_id,))
        return session.model_copy(update={"proposal": proposal, "deadline": None})
    accepted = tuple(dict.fromkeys((*session.proposal.accepted, player_id)))
    proposal = session.proposal.model_copy(update={"accepted": accepted})
    return session.model_copy(update={"proposal": proposal})
