"""Sentences about a tournament: its opponents, its standings, and how it ended."""

from collections.abc import Sequence

from bj_tui.game.money import Cents
from bj_tui.game.position import Phase
from bj_tui.game.tournament import Level, Opponent, Scoreboard
from bj_tui.services.view import Proposal, Standing, TournamentState, View
from bj_tui.wording.language import N_, _, ngettext
from bj_tui.wording.numbers import money

_OPPONENT_NAMES = {
    Opponent.BULL: N_("Bull"),
    Opponent.MAGPIE: N_("Magpie"),
    Opponent.TORTOISE: N_("Tortoise"),
    Opponent.FOX: N_("Fox"),
    Opponent.OWL: N_("Owl"),
    Opponent.SHARK: N_("Shark"),
}
_STYLES = {
    Opponent.BULL: N_("bets big, at random."),
    Opponent.MAGPIE: N_("copies the last bet."),
    Opponent.TORTOISE: N_("bets little, never busts."),
    Opponent.FOX: N_("bets against the leader."),
    Opponent.OWL: N_("waits for the last rounds."),
    Opponent.SHARK: N_("works out the last hand."),
}
_LEVEL_NAMES = {Level.OPEN: N_("Open"), Level.MASTERS: N_("Masters"), Level.FINAL: N_("Final")}
_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"))


def opponent_name(name: str) -> str:
    """Return a computer opponent's name in the language in use, and a person's name as it is."""
    return _(_OPPONENT_NAMES[name]) if isinstance(name, Opponent) else name


def opponent_style(opponent: Opponent) -> str:
    """Say how an opponent plays, in words that follow their name."""
    return _(_STYLES[opponent])


def level_name(level: Level | None) -> str:
    """Name a level. A tournament among friends has none."""
    return _(_LEVEL_NAMES[level]) if level else _("Tournament")


def place_name(place: int) -> str:
    """Name a place: "2nd"."""
    return _(_PLACES[place - 1])


def entrant_name(tournament: TournamentState, standing: Standing) -> str:
    """Name an entrant in a list, where the viewer is "You"."""
    return _("You") if standing.entrant == tournament.own_entrant else opponent_name(standing.name)


def round_name(scoreboard: Scoreboard) -> str:
    """Say which round is being bet on or played."""
    if scoreboard.is_last_round:
        return _("Last round")
    return _("Round {number} of {count}").format(number=scoreboard.round, count=scoreboard.rounds)


def margin(tournament: TournamentState) -> Cents:
    """Return how far the viewer is ahead of the best of the others. It is negative if behind."""
    own = tournament.own
    assert own
    return own.chips - max(each.chips for each in tournament.standings if each is not own)


def own_place(tournament: TournamentState) -> tuple[str, str]:
    """Return the viewer's place, and how far they are from the lead or ahead of the rest."""
    if (own := tournament.own) is None:
        return _("Watching"), ""
    if own.out_in_round is not None:
        return place_name(own.place), _("out of chips")
    if not (ahead := margin(tournament)):
        return place_name(own.place), _("tied")
    gap = _("{amount} ahead") if ahead > 0 else _("{amount} behind")
    return place_name(own.place), gap.format(amount=money(abs(ahead)))


def stakes(view: View) -> tuple[Cents, Cents] | None:
    """Return the viewer's chips if they win this round and if they lose it, while that is open.

    Until they have bet, it goes by the amount in their circle.
    """
    tournament, position = view.running_tournament, view.position
    if not (tournament and (own := tournament.own)) or own.out_in_round is not None:
        return None
    if position.phase is Phase.BETTING:
        bet = own.bet or sum(view.circles)
        return None if view.event else (own.chips + bet, own.chips - bet)
    won = lost = own.chips - sum(hand.insurance for hand in position.own_hands)
    for hand in position.own_hands:
        if hand.outcome:  # a bust or a surrender
            won, lost = won + hand.net, lost + hand.net
        elif hand.is_blackjack:  # which can do no worse than a tie
            won += position.rules.blackjack_win(hand.bet)
        else:
            won, lost = won + hand.bet, lost - hand.bet
    return won, lost


def waiting_for_bet(tournament: TournamentState) -> str:
    """Say whose turn it is to bet."""
    assert tournament.to_bet is not None
    if tournament.is_own_turn_to_bet:
        return _("Your turn to bet.")
    name = opponent_name(tournament.standings[tournament.to_bet].name)
    return _("Waiting for {name} to bet.").format(name=name)


def bet_made(tournament: TournamentState, standing: Standing) -> str:
    """Say what an entrant has bet, and whether the house did it for them."""
    is_own = standing is tournament.own
    sentence = _("You bet {amount}.") if is_own else _("{name} bets {amount}.")
    if standing.is_house_bet and is_own:
        sentence = _("Your time ran out, so the house bet {amount} for you.")
    elif standing.is_house_bet:
        sentence = _("The house bets {amount} for {name}.")
    return sentence.format(name=opponent_name(standing.name), amount=money(standing.bet))


def verdict(tournament: TournamentState) -> str:
    """Say who won a tournament that is over."""
    winners = [each for each in tournament.standings if each.place == 1]
    if tournament.own in winners:
        return _("You win the cup!") if len(winners) == 1 else _("You share the cup!")
    *others, last = (opponent_name(each.name) for each in winners)
    if others:
        return _("{names} and {last} share the cup.").format(names=", ".join(others), last=last)
    return _("{name} wins the cup.").format(name=last)


def terms(rounds: int, chips: Cents) -> str:
    """Say how long a tournament is, and how it is won."""
    sentence = ngettext(
        "{count} round, {chips} each. The most chips wins.",
        "{count} rounds, {chips} each. The most chips wins.",
        rounds,
    )
    return sentence.format(count=rounds, chips=money(chips))


def proposed(proposal: Proposal) -> str:
    """Say who has proposed a tournament, and how long it is."""
    sentence = ngettext(
        "{name} proposes a {count}-round tournament.",
        "{name} proposes a {count}-round tournament.",
        proposal.rounds,
    )
    return sentence.format(name=proposal.accepted[0], count=proposal.rounds)


def accepted_by(proposal: Proposal) -> str:
    """Say who has entered the proposed tournament so far."""
    return _("In the tournament so far: {names}.").format(names=", ".join(proposal.accepted))


def winners(cups: Sequence[tuple[str, int]]) -> str:
    """List who has won a tournament at a shared table, and how many."""
    if not cups:
        return _("Nobody has won a cup here yet.")
    return _("Cups: {names}").format(names=", ".join(f"{name} {count}" for name, count in cups))
