"""Words for cards, hands, moves and outcomes, and for the state of a round."""

from collections.abc import Sequence
from math import inf

from bj_tui.game.bets import bets_in
from bj_tui.game.cards import ACE, Card, is_natural, total_of
from bj_tui.game.daily import ROUNDS
from bj_tui.game.events import Kind
from bj_tui.game.hand import Hand, Outcome
from bj_tui.game.money import Cents
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.parsing.names import look_alike
from bj_tui.services.view import TournamentState, View
from bj_tui.wording.fitting import first_that_fits
from bj_tui.wording.friends import waiting
from bj_tui.wording.language import N_, _, pgettext
from bj_tui.wording.numbers import money
from bj_tui.wording.rules import charlie_rule, dealer_rule, limits
from bj_tui.wording.side_bets import side_bet_result, side_bet_win
from bj_tui.wording.tournament import opponent_name, verdict, waiting_for_bet

ACTION_NAMES = {
    Action.HIT: N_("Hit"),
    Action.STAND: N_("Stand"),
    Action.DOUBLE: N_("Double"),
    Action.SPLIT: N_("Split"),
    Action.SURRENDER: N_("Surrender"),
    Action.INSURE: N_("Insure"),
    Action.DECLINE: N_("No insurance"),
}
_OUTCOMES = {
    Outcome.BLACKJACK: N_("Blackjack"),
    Outcome.WIN: N_("Win"),
    Outcome.PUSH: N_("Push"),
    Outcome.LOSE: N_("Lose"),
    Outcome.BUST: N_("Bust"),
    Outcome.SURRENDER: N_("Gave up"),
}
_RANKS = {"A": N_("ace"), "J": N_("jack"), "Q": N_("queen"), "K": N_("king")}
_SUITS = {"s": N_("spades"), "h": N_("hearts"), "d": N_("diamonds"), "c": N_("clubs")}
_UP_CARDS = (
    *(N_("an ace"), N_("a two"), N_("a three"), N_("a four"), N_("a five")),
    *(N_("a six"), N_("a seven"), N_("an eight"), N_("a nine"), N_("a ten")),
)
_EVENT_SENTENCES = {
    Kind.PEEK: N_("Dealer checks: no blackjack."),
    Kind.NO_MONEY_TO_INSURE: N_("You don't have enough for insurance."),
    Kind.SHUFFLE: N_("The dealer shuffles the shoe."),
    Kind.DISCARDS_SHUFFLED: N_("Empty shoe: the discards are shuffled."),
    Kind.FRESH_DECK: N_("No cards left: a new deck is opened."),
}
_COMPUTER_NAMES = ("Lola", "Hugo", "Nora", "Bruno")  # the same in every language
_SPARE_NAMES = ("Iris", "Omar", "Vera", "Marco", "Elsa", "Teo")  # for when a person has the name
_SYMBOLS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣", "": ""}


def action_name(action: Action, position: Position | None = None) -> str:
    """Name a move. With a position, use the name that fits its question, such as "Even money"."""
    if position and position.offers_even_money and action is Action.INSURE:
        return _("Even money")
    if position and position.offers_even_money and action is Action.DECLINE:
        return _("No thanks")
    if position and position.phase is Phase.SURRENDER and action is Action.DECLINE:
        return _("Play on")
    return _(ACTION_NAMES[action])


def outcome_name(outcome: Outcome) -> str:
    """Name the outcome of someone else's hand."""
    return _(_OUTCOMES[outcome])


def own_outcome_name(outcome: Outcome) -> str:
    """Name the outcome of the player's own hand. Spanish uses the second person for it."""
    names = {
        Outcome.WIN: pgettext("you", "Win"),
        Outcome.LOSE: pgettext("you", "Lose"),
        Outcome.BUST: pgettext("you", "Bust"),
        Outcome.SURRENDER: pgettext("you", "Gave up"),
    }
    return names.get(outcome, outcome_name(outcome))


def wins_as_charlie(hand: Hand, position: Position) -> bool:
    """Return whether the hand won as a Charlie, or will unless the dealer has blackjack."""
    return hand.is_charlie(position.rules) and hand.outcome in (None, Outcome.WIN)


def result_name(hand: Hand, position: Position) -> str:
    """Name the result of a hand that has an outcome or is a Charlie."""
    if wins_as_charlie(hand, position) or hand.outcome is None:
        return _("Charlie")
    if hand.outcome is Outcome.PUSH and is_natural(position.dealer) and not hand.is_blackjack:
        return _("Returned")
    return (own_outcome_name if position.owns(hand) else outcome_name)(hand.outcome)


def cards_marks(cards: Sequence[Card]) -> str:
    """Write cards with suit symbols: "10♠ A♥"."""
    return " ".join(rank_mark(card.rank) + suit_mark(card.suit) for card in cards)


def rank_mark(rank: str) -> str:
    """Return a rank as it is printed on a card."""
    return "10" if rank == "T" else rank


def suit_mark(suit: str) -> str:
    """Return a suit's symbol."""
    return _SYMBOLS[suit]


def card_name(card: Card) -> str:
    """Name a card in words: "queen of hearts"."""
    rank = _(_RANKS[card.rank]) if card.rank in _RANKS else rank_mark(card.rank)
    return _("{rank} of {suit}").format(rank=rank, suit=_(_SUITS[card.suit]))


def up_card(value: int) -> str:
    """Name an up card by its value: "an ace", "a six"."""
    return _(_UP_CARDS[value - 1])


def total_mark(cards: Sequence[Card], *, final: bool = False) -> str:
    """Write a hand's total. A soft hand shows both ("7/17") unless it is `final`."""
    points, soft = total_of(cards)
    return f"{points - 10}/{points}" if soft and not final else str(points)


def total_words(cards: Sequence[Card], *, to_play: bool = False) -> str:
    """Say a hand's total: "16" or "soft 18".

    A soft 21 is just "21", unless it is still `to_play`, as at a Charlie table.
    """
    points, soft = total_of(cards)
    is_soft = soft and (to_play or points < 21)
    return _("soft {total}").format(total=points) if is_soft else str(points)


def event_sentence(kind: Kind) -> str | None:
    """Return the sentence for an event that moves no card, such as a peek, or else None."""
    return _(_EVENT_SENTENCES[kind]) if kind in _EVENT_SENTENCES else None


def news(view: View, kinds: Sequence[Kind]) -> str:
    """Report what the cards do not show about the last action, whose events were of `kinds`."""
    position, dealers_news = view.position, _dealers_news(view, kinds)
    won = [wager for hand in position.own_hands for wager in hand.side_bets if wager.line]
    if Kind.SIDE_BETS not in kinds or not won:
        return dealers_news
    best = max(won, key=lambda wager: inf if wager.net is None else wager.net)
    versions = [side_bet_result(best), side_bet_win(best)]
    if best.net is not None and position.phase is not Phase.BETTING:
        versions.insert(0, f"{versions[0]} {_('Paid when the hand ends.')}")
    return first_that_fits(*(f"{version} {dealers_news}".strip() for version in versions))


def _dealers_news(view: View, kinds: Sequence[Kind]) -> str:
    if view.shuffled and view.event is None and not view.day:
        return _("The shoe has been shuffled.")
    if Kind.PEEK in kinds and any(hand.insurance for hand in view.position.hands):
        return _("No blackjack, so the insurance loses.")
    worth_telling = [Kind.FRESH_DECK, Kind.DISCARDS_SHUFFLED, Kind.NO_MONEY_TO_INSURE]
    if view.position.dealer and view.position.dealer[0].value == ACE:
        worth_telling.append(Kind.PEEK)
    return next((_(_EVENT_SENTENCES[kind]) for kind in worth_telling if kind in kinds), "")


def computer_name(number: int, people: Sequence[str] = ()) -> str:
    """Return the name of a computer player, numbered from 0. It is none of these people's."""

    def is_free(name: str) -> bool:
        return not any(look_alike(name, person) for person in people)

    spare = filter(is_free, _SPARE_NAMES)
    return [name if is_free(name) else next(spare, name) for name in _COMPUTER_NAMES][number]


def hand_title(position: Position, index: int) -> str | None:
    """Say whose hand this is, or which of several. Return None for the viewer's only hand."""
    owner = position.hands[index].owner
    if owner is not None and owner != position.viewer:
        title = hand_title(position.seen_by(owner), index)
        name = opponent_name(position.names[owner])
        return f"{name}, {title.lower()}" if title else name
    if position.hands[index].is_computer:
        seats = {hand.seat for hand in position.hands[: index + 1] if hand.is_computer}
        return computer_name(len(seats) - 1, position.names)
    if len(position.own_hands) == 1:
        return None
    number = sum(position.owns(hand) for hand in position.hands[: index + 1])
    return _("Hand {number} of {count}").format(number=number, count=len(position.own_hands))


def titled(position: Position, index: int, sentence: str) -> str:
    """Put the hand's title before a sentence, or capitalise the sentence if there is no title."""
    title = hand_title(position, index)
    return f"{title}: {sentence}" if title else _capitalised(sentence)


def _capitalised(sentence: str) -> str:
    first = 1 if sentence.startswith("¿") else 0
    return sentence[:first] + sentence[first].upper() + sentence[first + 1 :]


def decision(position: Position, *, totals: bool = True) -> str:
    """Put the pending decision to the player. Without `totals`, leave out the hand's total."""
    assert position.active is not None
    hand, up = position.hand, up_card(position.dealer[0].value)
    if position.offers_even_money:
        sentence = _("Blackjack! Take a sure {amount} now?").format(amount=money(hand.bet))
    elif position.phase is Phase.INSURANCE:
        sentence = _("insure against blackjack for {amount}?").format(amount=money(hand.bet // 2))
    elif position.phase is Phase.SURRENDER:
        sentence = _("surrender now and keep {amount}?").format(amount=money(hand.bet // 2))
    elif totals:
        total = total_words(hand.cards, to_play=True)
        sentence = _("{total} against {up}.").format(total=total, up=up)
    else:
        sentence = _("the dealer shows {up}.").format(up=up)
    return titled(position, position.active, sentence)


def dealer_finish(position: Position) -> str:
    """Say how the dealer's hand ended."""
    points = total_of(position.dealer).points
    if is_natural(position.dealer):
        return _("Dealer has blackjack.")
    return (_("Dealer busts with {total}.") if points > 21 else _("Dealer has {total}.")).format(
        total=points
    )


def round_net(position: Position) -> str:
    """Say what the viewer won or lost in the round."""
    if position.is_watched:
        return _("You sat this round out.")
    net = position.net or 0
    if net:
        return (_("You win {amount}.") if net > 0 else _("You lose {amount}.")).format(
            amount=money(abs(net))
        )
    pushed = all(hand.outcome is Outcome.PUSH for hand in position.own_hands)
    return _("It's a tie.") if pushed else _("You break even.")


def _last_hand(net: Cents) -> str:
    if not net:
        return _("You broke even last hand.")
    sentence = _("You won {amount} last hand.") if net > 0 else _("You lost {amount} last hand.")
    return sentence.format(amount=money(abs(net)))


def round_summary(position: Position) -> str:
    """Say what decided the round, and what the viewer won or lost."""
    outcomes = {hand.outcome for hand in position.own_hands}
    opening = dealer_finish(position)
    if not is_natural(position.dealer) and len(outcomes) == 1:
        opening = {
            Outcome.BLACKJACK: _("Blackjack!"),
            Outcome.BUST: _("You bust."),
            Outcome.SURRENDER: _("You surrender."),
        }.get(outcomes.pop() or Outcome.PUSH, opening)
    if position.own_hands and all(wins_as_charlie(hand, position) for hand in position.own_hands):
        opening = _("Charlie!")
    return f"{opening} {round_net(position)}"


def bets_returned(position: Position) -> str:
    """Say how much of the doubles and splits came back under "original bets only", or ""."""
    if not (position.rules.original_bets_only and is_natural(position.dealer)):
        return ""
    added = [hand for hand in position.own_hands if hand.doubled or hand.from_split]
    if not (amount := sum(hand.bet + hand.net for hand in added)):
        return ""
    return _("Extra bets returned: {amount}.").format(amount=money(amount))


def small_print(rules: Rules) -> list[str]:
    """Return the rules that are printed on the felt under the payout, most important first."""
    phrases = [dealer_rule(rules)]
    if rules.charlie:
        phrases.append(charlie_rule(rules))
    if rules.surrender == "early":
        phrases.append(_("Early surrender"))
    elif rules.surrender == "early-vs-ten":
        phrases.append(_("Early surrender, not against an ace"))
    if not rules.hole_card:
        phrases.append(_("Original bets only") if rules.original_bets_only else _("No hole card"))
    return [*phrases, _("Insurance pays 2 to 1")]


def insurance_line(hand: Hand, position: Position) -> str:
    """Give a hand's insurance bet or, once the round is over, its result."""
    if position.phase is Phase.BETTING:
        return _("Insurance {amount}").format(amount=money(hand.insurance_net, signed=True))
    return _("Insurance {amount}").format(amount=money(hand.insurance))


def bets_words(view: View) -> str:
    """List the bets in the circles: "$10 + $25", or "none"."""
    return " + ".join(map(money, bets_in(view.circles))) or pgettext("bet", "none")


def betting_notice(view: View) -> str | None:
    """Return what the player must know before the next deal, or None."""
    if view.day:
        return _("That was the last round.") if view.is_over else next_of_the_day(view)
    if view.is_in_tournament and view.position.is_broke:
        return None
    if view.position.is_broke:
        return _("Out of chips. Rebuy for {amount}?").format(amount=money(view.buy_in))
    if view.bet_lowered:
        return _("Your bet was lowered to {amount}.").format(amount=money(sum(view.circles)))
    return None


def round_of_the_day(view: View) -> str:
    """Say which round of the daily challenge this is."""
    return _("Round {number} of {count}").format(number=max(view.round, 1), count=ROUNDS)


def next_of_the_day(view: View) -> str:
    """Say which round of the daily challenge comes next."""
    return _("Next: round {number} of {count}.").format(number=view.round + 1, count=ROUNDS)


def betting_prompt(view: View) -> str:
    """Invite the player to bet or, in the daily challenge, say what it is."""
    if view.day:
        return _("20 rounds. Only your decisions count.")
    return limits(view.position.rules, _("Place your bet: {minimum} to {maximum}."))


def _between_tournament_rounds(view: View, tournament: TournamentState, *, at_circles: bool) -> str:
    position = view.position
    has_result = position.own_hands and not (at_circles or view.is_resumed)
    if tournament.scoreboard.is_over:
        return f"{round_net(position)} {verdict(tournament)}" if has_result else verdict(tournament)
    if tournament.to_bet is None:  # the cards are about to be dealt
        return ""
    if has_result and not view.shared:
        return round_summary(position)
    is_alone_to_bet = tournament.is_own_turn_to_bet and not view.shared
    return betting_prompt(view) if is_alone_to_bet else waiting_for_bet(tournament)


def prompt(view: View, *, at_circles: bool, totals: bool) -> str:
    """Return the line in the middle of the felt.

    `at_circles` is whether the betting circles are on show, rather than the last round's cards.
    """
    position = view.position
    if view.event:
        return ""
    if view.shared and view.shared.proposal:
        return _("A tournament is about to start.")
    if view.tournament and position.active is None and (view.is_in_tournament or not at_circles):
        return _between_tournament_rounds(view, view.tournament, at_circles=at_circles)
    if view.is_waiting:
        return waiting(view)
    if position.active is not None:
        turn = f"{_('Your turn.')} " if view.shared else ""
        return turn + decision(position, totals=totals)
    if position.is_broke:
        return f"{round_net(position)} {_('You are out of chips.')}"
    is_new_here = view.me is not None and view.me.owner is None
    if at_circles or not position.hands or is_new_here:
        return betting_prompt(view)
    if view.is_resumed and not position.is_watched:
        return _last_hand(position.net or 0)
    return f"{round_summary(position)} {bets_returned(position)}".strip()
