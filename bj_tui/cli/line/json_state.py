"""The JSON of line mode. Scripts rely on every key here (docs/scripting.md)."""

from typing import TYPE_CHECKING

from bj_tui.game.bets import bets_in
from bj_tui.game.cards import total_of
from bj_tui.game.hand import Hand
from bj_tui.game.position import Phase, Position
from bj_tui.refusal import Refusal
from bj_tui.services.view import SharedState, TournamentState, View
from bj_tui.tournament.advice import BetAdvice, LastRoundAdvice
from bj_tui.wording.language import using_language
from bj_tui.wording.refusals import explain
from bj_tui.wording.talk import text_of

if TYPE_CHECKING:
    from bj_tui.training.grading import Advice


def state_json(view: View, refusal: Refusal | None, *, for_guest: bool) -> dict[str, object]:
    """Return the state that `--json` prints after each command."""
    position = view.position
    betting = ["rebuy"] if position.is_broke else ["bet", "deal"]
    if view.day:
        betting = ["deal"]
    if view.is_over or (view.running_tournament and view.is_waiting):
        betting = []
    actions = betting if position.phase is Phase.BETTING else position.actions
    before_active = position.hands[: position.active]
    face_down = ["??"] if position.hole_down else []
    return {
        "phase": position.phase,
        "bankroll_cents": position.bankroll,
        "dealer": {
            "cards": [*map(str, position.dealer), *face_down],
            "total": total_of(position.dealer).points,
        },
        "hands": [_hand_json(hand, position.spot_of(hand)) for hand in position.own_hands],
        "active": sum(map(position.owns, before_active)) if position.is_own_turn else None,
        "actions": []
        if view.has_left or (view.is_waiting and position.active is not None)
        else actions,
        "net_cents": position.net,
        "error": refusal and _error_json(refusal, for_guest=for_guest),
        "next_bets_cents": bets_in(view.circles),
        "next_side_bets_cents": dict(view.side_bets),
        "computers": [_cards_json(hand) for hand in position.hands if _is_computers(hand, view)],
        "session": view.session,
        "round": view.round,
        "cards_left": position.cards_left,
        "shuffled": view.shuffled,
        "tournament": view.tournament and _tournament_json(view.tournament, position),
    } | (_shared_json(view.shared, view) if view.shared else {})


def advice_json(advice: "Advice") -> dict[str, object]:
    """Return the `advice` key that follows `hint`."""
    return {
        "best": advice.best,
        "ev": advice.shoe_odds.ev,
        "standard": advice.standard,
        "exact": advice.shoe_odds.exact,
    }


def last_round_advice_json(advice: LastRoundAdvice) -> dict[str, object]:
    """Return the keys of `advice` that come from the chance of winning a tournament."""
    if isinstance(advice, BetAdvice):
        chances = {"best": advice.best_chance, "current": advice.current_chance}
        return {"best_bet_cents": advice.best, "win_chance": chances}
    return {"best": advice.best, "win_chance": advice.win_chance}


def _tournament_json(tournament: TournamentState, position: Position) -> dict[str, object]:
    scoreboard = tournament.scoreboard
    return {
        "level": tournament.level,
        "rounds": scoreboard.rounds,
        "round": scoreboard.round,
        "over": scoreboard.is_over,
        "first": tournament.standings[scoreboard.order[0]].name,
        "standings": [
            {
                "name": each.name,
                "place": each.place,
                "chips_cents": each.chips,
                "bet_cents": each.bet,
                "out": each.out_in_round is not None,
                "helped": each.is_helped,
                "hands": [_hand_json(hand, 1) for hand in position.seen_by(each.entrant).own_hands],
            }
            for each in tournament.by_place
        ],
    }


def _is_computers(hand: Hand, view: View) -> bool:
    """Return whether a hand is a computer player's, or a tournament opponent's."""
    if view.tournament and hand.owner is not None:
        return view.tournament.standings[hand.owner].player_id is None
    return hand.is_computer


def _shared_json(shared: SharedState, view: View) -> dict[str, object]:
    position, proposal = view.position, shared.proposal
    to_bet = view.tournament.to_bet if view.tournament else None
    owner = to_bet if position.active is None else position.hand.owner
    return {
        "players": [
            {
                "name": player.name,
                "bankroll_cents": player.bankroll,
                "present": player.is_present,
                "ready": player.is_ready,
                "idle": player.is_idle,
                "hands": [
                    _hand_json(hand, 1) | {"timed_out": hand.seat in shared.timed_out}
                    for hand in position.hands
                    if hand.owner is not None and hand.owner == player.owner
                ],
            }
            for player in shared.players
        ],
        "turn": None if owner is None else position.names[owner],
        "deadline": shared.deadline,
        "rigged": shared.is_rigged,
        "proposal": proposal and {"rounds": proposal.rounds, "accepted": proposal.accepted},
        "winners": [{"name": name, "cups": cups} for name, cups in shared.winners],
        "clock_seconds": shared.clock_seconds,
        "messages": [{"name": each.name, "text": text_of(each)} for each in shared.messages],
    }


def _hand_json(hand: Hand, spot: int) -> dict[str, object]:
    return {
        "spot": spot,
        **_cards_json(hand),
        "bet_cents": hand.bet,
        "insurance_cents": hand.insurance,
        "side_bets": [
            {"name": wager.name, "bet_cents": wager.bet, "net_cents": wager.net}
            for wager in hand.side_bets
        ],
    }


def _cards_json(hand: Hand) -> dict[str, object]:
    points, soft = hand.total
    return {
        "cards": [*map(str, hand.cards)],
        "total": points,
        "soft": soft,
        "outcome": hand.outcome,
    }


def _error_json(refusal: Refusal, *, for_guest: bool) -> dict[str, object]:
    with using_language("en"):
        return {"code": refusal.reason, "message": explain(refusal, for_guest=for_guest)}
