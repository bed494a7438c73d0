"""What the coach says, and the labels of the chart. Every reason is drawn from the odds."""

from typing import TYPE_CHECKING

from bj_tui.game.cards import ACE, TEN, VALUE_NAMES
from bj_tui.game.position import Action, Phase, Position
from bj_tui.game.rules import Rules
from bj_tui.odds.chart import LETTERS, Cell, Section, cell_or_insurance
from bj_tui.services.coaching import Grade
from bj_tui.training.counting import Count, System
from bj_tui.training.indices import IndexPlay
from bj_tui.wording import indices
from bj_tui.wording.language import _, ngettext, pgettext
from bj_tui.wording.numbers import count_figure, money, number, percent
from bj_tui.wording.play import action_name, rank_mark

if TYPE_CHECKING:
    from bj_tui.training.grading import Advice, Mistake


def recommendation(advice: "Advice") -> str:
    """Return the advised move and its reason: "Hit: a card cannot bust you..."."""
    return f"{action_name(advice.best, advice.position)}: {reason(advice)}"


def reason(advice: "Advice") -> str:
    """Return one reason for the advised move, in words that a beginner knows."""
    position, values, best = advice.position, advice.shoe, advice.best
    if advice.index_play and advice.system:
        return indices.comparison(advice.index_play, advice.system, advice.count)
    points, soft = position.hand.total
    if position.phase is Phase.INSURANCE:
        sentence = _("insurance wins {blackjack} times in 100, and needs 34 to break even.")
    elif best is Action.DECLINE:
        sentence = _("it makes {value} on average; surrender costs {cost}.")
    elif best is Action.HIT and _cards_to_charlie(position) == 1 and values.bust:
        sentence = _("a card makes a Charlie {safe} times in 100; standing wins {win}.")
    elif best is Action.HIT and _cards_to_charlie(position) == 1:
        sentence = _("a card cannot bust you, and any card makes a Charlie.")
    elif best is Action.HIT and _cards_to_charlie(position) == 2:
        sentence = _("a Charlie is two cards away; standing wins {win} times in 100.")
    elif best is Action.HIT and not values.bust:
        sentence = _("a card cannot bust you, and standing wins {win} times in 100.")
    elif best is Action.HIT and points < 17:
        sentence = _("standing wins only if the dealer busts, {win} times in 100.")
    elif best is Action.HIT:
        sentence = _("standing wins only {win} times in 100.")
    elif best is Action.STAND and points < 17:
        sentence = _("let the dealer take the risk, who busts {win} times in 100.")
    elif best is Action.STAND and not soft:
        sentence = _("another card would bust you {bust} times in 100.")
    elif best is Action.STAND:
        sentence = _("this hand wins {win} times in 100 as it is.")
    elif best is Action.SURRENDER:
        sentence = _("it costs {cost}; playing on costs {other_cost} on average.")
    elif position.rules.original_bets_only and values.dealer["blackjack"]:
        sentence = _("a blackjack takes only your first bet, so it makes {value}, not {other}.")
    elif best is Action.DOUBLE:
        sentence = _("twice the bet makes {value} on average; one bet, {other}.")
    else:
        sentence = _("on average {value} if you split, and {other} if not.")
    others = [
        ev for move, ev in values.ev.items() if move is not best and move is not Action.SURRENDER
    ]
    other, bet = max(others, default=0.0), position.hand.bet
    return sentence.format(
        win=round(100 * values.win),
        bust=round(100 * values.bust),
        safe=100 - round(100 * values.bust),
        blackjack=round(100 * values.dealer["blackjack"]),
        value=in_money(values.ev[best], position),
        other=in_money(other, position),
        cost=money(bet // 2),
        other_cost=money(round(-other * bet)),
    )


def _cards_to_charlie(position: Position) -> int | None:
    return position.rules.charlie - len(position.hand.cards) if position.rules.charlie else None


def in_money(ev: float, position: Position) -> str:
    """Format an expected value as what it wins or loses at the active hand's bet."""
    return money(round(ev * position.hand.bet), signed=True)


def aside(advice: "Advice") -> str:
    """Return a side remark that a learner may ignore, or "" if there is none."""
    if not advice.shoe.exact:
        return _("Values are approximate.")
    if other := advice.shoe_prefers:
        return _("(Just now the shoe leans to {move}.)").format(
            move=action_name(other, advice.position)
        )
    return ""


def values(advice: "Advice") -> str:
    """List what each legal move wins or loses on average, the best first."""
    listed = ", ".join(
        f"{action_name(action, advice.position)} {in_money(ev, advice.position)}"
        for action, ev in sorted(advice.shoe.ev.items(), key=lambda item: -item[1])
    )
    return _("On average: {values}.").format(values=listed)


def correction(mistake: "Mistake") -> str:
    """Say which move was right, and what the mistake cost."""
    position = mistake.advice.position
    if position.phase is not Phase.INSURANCE:
        sentence = _("{hand}: {best} was right, not {chosen}. Cost: {cost}.")
    elif mistake.action is Action.INSURE:
        sentence = _("Insurance was not worth taking. Cost: {cost}.")
    else:
        sentence = _("Insurance was worth taking. Cost: {cost}.")
    return sentence.format(
        hand=situation_of(position),
        best=action_name(mistake.advice.best, position),
        chosen=action_name(mistake.action, position),
        cost=money(mistake.cost),
    )


def remarks(grade: Grade) -> list[str]:
    """Return what the coach says about a move: a correction and its reason, or nothing."""
    if grade.mistake:
        return [correction(grade.mistake), why(grade.mistake)]
    return list(filter(None, indices.off_index(grade.off_index))) if grade.off_index else []


def why(mistake: "Mistake") -> str:
    """Explain why the right move was better than the one that was made."""
    advice, chosen = mistake.advice, mistake.action
    position, basis, best = advice.position, advice.basis, advice.best
    # Explain the index play that was missed, or else the one that was made at too low a count.
    plays = [play for move in (best, chosen) for play in advice.plays if play.action is move]
    if plays and advice.system:
        return indices.explanation(plays[0], advice.system, advice.count)
    if advice.standard == "basic" and advice.shoe.ev[chosen] > advice.shoe.ev[best]:
        sentence = _("This shoe forgave it, but off a fresh one it makes {chosen}, not {best}.")
        return sentence.format(
            best=in_money(basis.ev[best], position), chosen=in_money(basis.ev[chosen], position)
        )
    if position.phase is Phase.INSURANCE:
        tens = (2 * basis.ev[Action.INSURE] + 1) / 3
        return _("The hole card is a ten {tens} of the time; insurance needs over a third.").format(
            tens=percent(tens, 1)
        )
    if best is Action.STAND and chosen is Action.HIT and basis.bust:
        sentence = _("A hit busts {bust} of the time; standing wins {win}.")
    elif best is Action.HIT and chosen is Action.STAND and _cards_to_charlie(position) == 1:
        sentence = _("A hit makes a Charlie {safe} of the time; standing wins {win}.")
    elif best is Action.HIT and chosen is Action.STAND and _cards_to_charlie(position) == 2:
        sentence = _("With a Charlie two cards away, a hit makes {best} on average, not {chosen}.")
    elif best is Action.HIT and chosen is Action.STAND and basis.bust:
        sentence = _("Standing wins only {win} of the time, so risk the {bust} chance of a bust.")
    elif best is Action.HIT and chosen is Action.STAND:
        sentence = _("A hit cannot bust this hand, and standing wins only {win} of the time.")
    elif best is Action.SURRENDER:
        sentence = _("Playing on loses {lost} of the bet on average; surrender loses half.")
    elif chosen is Action.SURRENDER:
        sentence = _("Surrender costs half the bet; playing on makes {best} on average.")
    elif best is Action.DOUBLE:
        sentence = _("The odds are with you: doubling makes {best} on average, not {chosen}.")
    elif chosen is Action.DOUBLE:
        sentence = _("Twice the stake on one card makes {chosen} on average, not {best}.")
    elif best is Action.SPLIT:
        sentence = _("On average {best} if you split, and {chosen} as you played it.")
    elif chosen is Action.SPLIT:
        sentence = _("Kept whole this hand makes {best} on average; split, {chosen}.")
    else:
        sentence = _("Standing wins {win} of the time: {best} on average, not {chosen}.")
    close = abs(basis.ev[best] - basis.ev[chosen]) < 0.01
    return sentence.format(
        bust=percent(basis.bust),
        safe=percent(1 - basis.bust),
        win=percent(basis.win),
        lost=percent(-basis.ev[chosen], 1 if close else 0),
        best=in_money(basis.ev[best], position),
        chosen=in_money(basis.ev[chosen], position),
    )


def index_line(play: IndexPlay, system: System) -> tuple[str, str, str]:
    """Return an index play's row in a table: the hand, the rule and the gain."""
    return situation_name(play.cell), indices.rule(play, system), indices.gain(play)


def index_headings(system: System) -> tuple[str, str, str]:
    """Return the headings for the rows of `index_line`."""
    return _("Hand"), _("{system} index").format(system=system.title), _("Gain")


def ramp_advice(bet: int) -> str:
    """Say what the player's ramp bets on the next round."""
    if not bet:
        return _("Your ramp sits this round out.")
    return _("Your ramp calls for {amount}.").format(amount=money(bet))


def ramp_correction(bet: int) -> str:
    """Say what the player's ramp would have bet on this round."""
    if not bet:
        return _("Your ramp would have sat this round out.")
    return _("Your ramp called for a bet of {amount}.").format(amount=money(bet))


def count_parts(count: Count) -> list[tuple[str, str]]:
    """Return the running count, any true count and the decks left, as (label, figure)."""
    parts = [(_("Running"), number(count.running, signed=True))]
    if count.true is not None:
        parts.append((_("True"), count_figure(count.true)))
    return [*parts, (_("Decks"), number(count.decks_left, 1))]


def dealer_end(end: str) -> str:
    """Return the label of one of DEALER_ENDS."""
    return {"bust": _("Bust"), "blackjack": _("BJ")}.get(end, end)


def section_name(section: Section) -> str:
    """Return the heading of a section of the chart."""
    return {"hard": _("Hard totals"), "soft": _("Soft totals"), "pair": _("Pairs")}[section]


def row_mark(section: Section, row: str) -> str:
    """Return the label of a row of the chart: "16", "A,7" or "8,8"."""
    if section == "soft":
        return f"A,{VALUE_NAMES[int(row) - 12]}"
    return f"{row},{row}" if section == "pair" else row


def situation_of(position: Position) -> str:
    """Name the pending decision, with the number of cards where a Charlie makes that matter."""
    name, cards = situation_name(cell_or_insurance(position)), len(position.hand.cards)
    return f"{name} ({number_of_cards(cards)})" if position.rules.charlie and cards > 2 else name


def number_of_cards(count: int) -> str:
    """Return "3 cards" or the like."""
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def situation_name(cell: Cell | None) -> str:
    """Name a cell of the chart, such as "Hard 16 v 10". None stands for insurance."""
    if cell is None:
        return _("Insurance")
    hand = {
        "hard": _("Hard {total}"),
        "soft": _("Soft {total}"),
        "pair": "{total},{total}",
    }[cell.section].format(total=rank_mark(cell.row))
    return _("{hand} v {up}").format(hand=hand, up=rank_mark(cell.up))


def chart_mark(letters: str) -> str:
    """Return the text of a chart's cell, such as "H" or "Ds".

    The small letter is the move to make if the first is not allowed. A hit is left out.
    """
    first, *others = (LETTERS[letter] for letter in letters)
    if first is Action.SPLIT or others[:1] in ([], [Action.HIT]):
        return move_mark(first)
    return move_mark(first) + move_mark(others[0]).lower()


def move_mark(action: Action) -> str:
    """Return the letter that stands for a move on the chart."""
    marks = {
        Action.HIT: pgettext("chart: hit", "H"),
        Action.STAND: pgettext("chart: stand", "S"),
        Action.DOUBLE: pgettext("chart: double", "D"),
        Action.SPLIT: pgettext("chart: split", "P"),
        Action.SURRENDER: pgettext("chart: surrender", "R"),
    }
    return marks[action]


def chart_footnote(rules: Rules) -> str:
    """Explain how to read the chart."""
    notes = [
        _("If you may not double or surrender, follow the small letter, or else hit. T is any ten.")
    ]
    if any(map(rules.asks_surrender_before_peek, (TEN, ACE))):
        early = _("Asked before the peek, surrender on {mark}, and else play on.")
        notes.append(early.format(mark=move_mark(Action.SURRENDER)))
    return " ".join(notes)


def standing_mark(total: int | None) -> str:
    """Return the total to stand on, or the letter for a hit if there is none."""
    return str(total) if total else move_mark(Action.HIT)


def more_cards_heading(rules: Rules) -> str:
    """Return the heading of a Charlie table's chart for three or more cards."""
    sentence = _("{count} cards win as a Charlie. From three cards on, hit until you reach:")
    return sentence.format(count=rules.charlie)


def more_cards_footnote() -> str:
    """Return the footnote of a Charlie table's chart for three or more cards."""
    return _("{mark} is always hit, even a soft 21.").format(mark=move_mark(Action.HIT))
