"""A round told in short sentences, for line mode."""

from collections.abc import Iterator, Sequence
from datetime import date

from bj_tui.cli.line import tournament
from bj_tui.game.cards import Card
from bj_tui.game.events import Event, Kind
from bj_tui.game.position import Action, Phase, Position
from bj_tui.services.view import View
from bj_tui.wording import daily, friends, play, talk
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import money
from bj_tui.wording.rules import table_title
from bj_tui.wording.side_bets import side_bet_name, side_bet_result

_TALK_ON_ARRIVAL = 3  # messages

MOVE_WORDS = {
    Action.HIT: N_("hit"),
    Action.STAND: N_("stand"),
    Action.DOUBLE: N_("double"),
    Action.SPLIT: N_("split"),
    Action.SURRENDER: N_("surrender"),
    Action.INSURE: N_("insure"),
    Action.DECLINE: N_("decline"),
}


class Narrator:
    """Turns views into sentences. It remembers the last view, and tells only what has changed."""

    def __init__(self, view: View, *, tells_talk: bool = True) -> None:
        self._last, self._tells_talk = view, tells_talk
        self._warned_deadline: float | None = None  # the last one that the player was warned of

    def greeting(self, today: date) -> Iterator[str]:
        """Yield the opening sentences: where the player is, and how the table stands."""
        view, rules = self._last, self._last.position.rules
        if view.day:
            opening = _("Daily challenge, {day}. Type help for the commands.")
        elif view.me:
            opening = _(
                "You are {player}, at the shared table {name} ({table}). Type help for more."
            )
        else:
            opening = _("Session {name}, at the {table} table. Type help for the commands.")
        title, player = table_title(view.table, rules), view.me and view.me.name
        yield opening.format(name=view.session, table=title, day=view.day, player=player)
        if view.day and not view.is_over and (notice := daily.late_notice(view.day, today)):
            yield notice
        if view.shared and view.shared.is_rigged:
            yield friends.known_shoe_warning()
        if view.running_tournament:
            yield from tournament.introduction(view)
        elif rules.side_bets:
            yield _("This table has side bets. Type side to see what they pay and cost.")
        if self._tells_talk:
            yield from map(talk.said, view.messages[-_TALK_ON_ARRIVAL:])
        yield from describe_table(view)

    def tell(self, views: Sequence[View]) -> Iterator[str]:
        """Yield the sentences for what happened in these views."""
        for view in views:
            before, self._last = self._last, view
            if before.shared:
                yield from friends.changes(before.shared, view)
            if self._tells_talk:
                yield from map(talk.said, talk.new_messages(before, view))
            if view.is_idle and not (before.is_idle or views[-1].position.is_broke):
                yield _("The table has stopped waiting for you. Type a command to come back.")
            if view.event:
                yield from _tell_step(view, view.event, before.position)
            yield from tournament.tournament_news(before, view)

    def tell_while_idle(self, views: Sequence[View], latest: View, now: float) -> Iterator[str]:
        """Yield what happened while the player typed nothing, and a warning if time is short.

        The prompt is repeated only if play has moved on.
        """
        before = self._last
        yield from self.tell(views)
        is_new_turn = latest.tournament and latest.turn != before.turn
        is_new_offer = bool(latest.proposal) != bool(before.proposal)
        if any(view.event for view in views) or is_new_turn or is_new_offer:
            yield prompt(latest)
        if (
            latest.shared
            and not latest.is_waiting
            and self._warned_deadline != latest.shared.deadline
        ):
            left = latest.shared.seconds_left(now)
            if left is not None and left <= friends.SHOW_CLOCK_FROM:
                self._warned_deadline = latest.shared.deadline
                yield friends.clock(left)


def describe_table(view: View) -> Iterator[str]:
    """Yield who is at the table, and the cards and results of the round on the felt."""
    if view.shared and not view.running_tournament:
        yield from friends.roll_call(view.shared)
    if view.position.hands:
        over = view.position.phase is Phase.BETTING
        if view.finished_tournament:
            yield _("The tournament's last round:")
        else:
            yield _("The previous round:") if over else _("You are in the middle of a round.")
        yield from _all_cards(view.position)
        yield from _side_bets(view.position)
        if over:
            yield from _results(view.position)
    yield from tournament.describe_tournament(view)


def prompt(view: View) -> str:
    """Return the sentence that tells the player what they can do now."""
    position = view.position
    if view.has_left:
        return _("You have left the table. Your bankroll will be here if you come back.")
    if view.may_join_tournament:
        return f"{friends.waiting(view)} {_('Type tournament to enter it.')}"
    if view.is_waiting:
        return friends.waiting(view)
    if position.phase is not Phase.BETTING:
        moves = ", ".join(_(MOVE_WORDS[action]) for action in position.actions)
        return f"{play.decision(position)} {_('Moves: {moves}.').format(moves=moves)}"
    if view.running_tournament:
        return tournament.betting_prompt(view)
    if view.tournament and view.is_over:
        return " ".join(tournament.result(view.tournament))
    if view.day:
        return f"{play.next_of_the_day(view)} {_('Type deal.')}"
    bankroll = _("Bankroll {amount}.").format(amount=money(position.bankroll))
    if position.is_broke:
        return f"{bankroll} {play.betting_notice(view)} {_('Type rebuy.')}"
    bet = _("Bet: {bets}. Type deal, or bet and an amount.").format(bets=play.bets_words(view))
    sides = (f"{side_bet_name(name)} {money(cents)}." for name, cents in view.side_bets.items())
    return " ".join(filter(None, (bankroll, play.betting_notice(view), *sides, bet)))


def _tell_step(view: View, event: Event, before: Position) -> Iterator[str]:
    """Yield the sentences for one event. The opening deal is told once, when it is complete."""
    position = event.position
    if event.kind is Kind.BETS_DOWN or not _is_dealt(before):
        yield from filter(None, [play.event_sentence(event.kind)])
        if _is_dealt(position):
            yield from _all_cards(position)
        return
    if event.kind in (Kind.SIDE_BETS, Kind.SETTLE):
        yield from _side_bets(position, before)
    if event.action and event.hand is not None and view.by_house:
        sentence = _("the house plays: {move}.")
        if position.owns(position.hand):
            sentence = _("time ran out, so the house plays: {move}.")
        move = play.action_name(event.action, position)
        yield play.titled(position, event.hand, sentence.format(move=move))
    else:
        yield from _tell_event(event)


def _is_dealt(position: Position) -> bool:
    """Return whether the opening deal has given every hand its two cards."""
    last = position.hands[-1:]
    return all(len(hand.cards) > 1 or hand.from_split for hand in last)


def _tell_event(event: Event) -> Iterator[str]:
    position = event.position
    if sentence := play.event_sentence(event.kind):
        yield sentence
    elif event.kind is Kind.CARD and event.hand is not None:
        hand = position.hands[event.hand]
        drawn = _("{card}, making {total}.").format(
            card=play.card_name(hand.cards[-1]), total=play.total_words(hand.cards)
        )
        if hand.outcome:
            drawn += f" {play.outcome_name(hand.outcome)}."
        elif hand.is_charlie(position.rules):
            drawn += " " + _("A Charlie: {count} cards.").format(count=len(hand.cards))
        yield play.titled(position, event.hand, drawn)
    elif event.kind in (Kind.REVEAL, Kind.DEALER_CARD):
        turned = event.kind is Kind.REVEAL
        sentence = (
            _("Dealer turns up {card}, making {total}.")
            if turned
            else _("Dealer draws {card}, making {total}.")
        )
        yield sentence.format(
            card=play.card_name(position.dealer[-1]), total=play.total_words(position.dealer)
        )
    elif event.action and event.hand is not None and not position.owns(position.hands[event.hand]):
        yield play.titled(position, event.hand, f"{play.action_name(event.action, position)}.")
    elif event.kind is Kind.SETTLE:
        yield from _results(position)


def _all_cards(position: Position) -> Iterator[str]:
    for index, hand in enumerate(position.hands):
        title = play.hand_title(position, index) or _("You")
        if hand.is_computer:
            title = _("{name} (computer)").format(name=title)
        stakes = [_("Bet {amount}").format(amount=money(hand.bet))] if hand.bet else []
        stakes += (f"{side_bet_name(wager.name)} {money(wager.bet)}" for wager in hand.side_bets)
        if hand.insurance:
            stakes.append(_("Insurance {amount}").format(amount=money(hand.insurance)))
        yield " ".join(
            [f"{title}: {_cards_and_total(hand.cards)}.", *(f"{stake}." for stake in stakes)]
        )
    if len(position.dealer) == 1:
        yield _("Dealer shows {card}.").format(card=play.card_name(position.dealer[0]))
    else:
        yield f"{_('Dealer')}: {_cards_and_total(position.dealer)}."


def _side_bets(position: Position, before: Position | None = None) -> Iterator[str]:
    """Yield the result of each side bet, except those that have not changed since `before`."""
    known = {
        (hand.seat, wager) for hand in (before.hands if before else ()) for wager in hand.wagers
    }
    for index, hand in enumerate(position.hands):
        changed = (wager for wager in hand.side_bets if (hand.seat, wager) not in known)
        yield from (play.titled(position, index, side_bet_result(wager)) for wager in changed)


def _cards_and_total(cards: Sequence[Card]) -> str:
    return _("{cards}; total {total}").format(
        cards=", ".join(map(play.card_name, cards)), total=play.total_words(cards)
    )


def _results(position: Position) -> Iterator[str]:
    own = position.own_hands
    for index, hand in enumerate(position.hands):
        is_own = position.owns(hand)
        if hand.outcome and hand.bet and (not is_own or len(own) > 1 or hand.insurance):
            outcome = (play.own_outcome_name if is_own else play.outcome_name)(hand.outcome)
            result = f"{outcome} {money(hand.net, signed=True)}."
            insurance = f" {play.insurance_line(hand, position)}." if hand.insurance else ""
            yield play.titled(position, index, result + insurance)
    yield from filter(None, [play.bets_returned(position)])
    yield play.round_summary(position)
