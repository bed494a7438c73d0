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
from bj_tui.wording.fitting import first_that_fits
from bj_tui.wording.language import N_, _, ngettext, pgettext
from bj_tui.wording.numbers import count_figure, money, number, percent, rough_money
from bj_tui.wording.play import action_name, rank_mark, total_words

if TYPE_CHECKING:
    from bj_tui.tournament.advice import MoveAdvice
    from bj_tui.training.grading import Advice, Mistake
    from bj_tui.training.printout import PrintedRow

_CORRECTION_ROOM = 70  # less than the message line's, since rows break between words

_BETTER_MOVES = {
    Action.HIT: N_("Hitting {hand} against {up} was better"),
    Action.STAND: N_("Standing on {hand} against {up} was better"),
    Action.DOUBLE: N_("Doubling {hand} against {up} was better"),
    Action.SPLIT: N_("Splitting {hand} against {up} was better"),
    Action.SURRENDER: N_("Surrendering {hand} against {up} was better"),
    Action.DECLINE: N_("Playing on with {hand} against {up} was better"),
}
_PAIRS = (
    *(N_("aces"), N_("twos"), N_("threes"), N_("fours"), N_("fives")),
    *(N_("sixes"), N_("sevens"), N_("eights"), N_("nines"), N_("tens")),
)


def recommendation(advice: "Advice") -> str:
    """Return the advised move and its reason: "Hit: you can't bust."."""
    return f"{advised_move(advice)}: {reason(advice)}"


def advised_move(advice: "Advice | MoveAdvice") -> str:
    """Name the advised move as the coach says it. Spanish uses the imperative: "Dobla"."""
    position, says_yes = advice.position, advice.best is not Action.DECLINE
    if position.offers_even_money:
        return pgettext("advice", "Even money") if says_yes else pgettext("advice", "No thanks")
    if position.phase is Phase.INSURANCE:
        return pgettext("advice", "Insure") if says_yes else pgettext("advice", "No insurance")
    return {
        Action.HIT: pgettext("advice", "Hit"),
        Action.STAND: pgettext("advice", "Stand"),
        Action.DOUBLE: pgettext("advice", "Double"),
        Action.SPLIT: pgettext("advice", "Split"),
        Action.SURRENDER: pgettext("advice", "Surrender"),
        Action.DECLINE: pgettext("advice", "Play on"),
    }[advice.best]


def reason(advice: "Advice") -> str:
    """Return one short reason for the advised move, in words that a beginner knows."""
    if advice.index_play and advice.system:
        return indices.comparison(advice.index_play, advice.system, advice.count)
    if advice.best is Action.HIT:
        return _reason_to_hit(advice)
    if advice.best is Action.STAND and (sentence := _reason_to_stand(advice)):
        return sentence
    if advice.shoe_prefers:  # so it would be untrue to say that the move earns more here
        return _("it's usually best with this hand.")
    return _how_it_earns_more(advice)


def _reason_to_hit(advice: "Advice") -> str:
    position, odds = advice.position, advice.shoe_odds
    points, cards_to_charlie = position.hand.total.points, _cards_to_charlie(position)
    if cards_to_charlie == 1:
        return (
            _("one more card may make a Charlie.") if odds.bust else _("any card makes a Charlie.")
        )
    if cards_to_charlie == 2:
        return _("a Charlie is two cards away.")
    if not odds.bust:
        return _("you can't bust.")
    if points < 17:
        return _("{total} wins only if the dealer busts.").format(total=points)
    return _("standing wins only {share} of the time.").format(share=percent(odds.win))


def _reason_to_stand(advice: "Advice") -> str | None:
    points, odds = advice.position.hand.total.points, advice.shoe_odds
    if points < 17:
        return _("let the dealer risk a bust.")
    if odds.bust > 0.5:
        return _("a card would likely bust you.")
    return _("{total} will probably win.").format(total=points) if odds.win > 0.5 else None


def _how_it_earns_more(advice: "Advice") -> str:
    """Return the reason for a move that has the highest value on the unseen cards."""
    position, odds = advice.position, advice.shoe_odds
    wins = odds.ev[advice.best] > 0
    match advice.best:
        case Action.INSURE:
            return _("the shoe is rich in tens.")
        case Action.DECLINE if position.offers_even_money:
            return _("3 to 2 pays more on average.")
        case Action.DECLINE if position.phase is Phase.INSURANCE:
            return _("it's not worth the price.")
        case Action.DECLINE:
            return _("this hand is worth playing.")
        case Action.SURRENDER:
            return _("playing on loses more on average.")
        case Action.STAND:
            return _("this hand is best left as it is.")
        case _ if position.rules.original_bets_only and odds.dealer["blackjack"]:
            return _("a blackjack takes only your first bet.")
        case _:
            return _("you win more on average.") if wins else _("you lose less on average.")


def _cards_to_charlie(position: Position) -> int | None:
    return position.rules.charlie - len(position.hand.cards) if position.rules.charlie else None


def in_money(ev: float, position: Position) -> str:
    """Format an expected value as what it wins or loses at the active hand's bet."""
    return money(round(ev * position.hand.bet), signed=True)


def aside(advice: "Advice") -> str:
    """Return a side remark that a learner may ignore, or "" if there is none."""
    if not advice.shoe_odds.exact:
        return _("Values are approximate.")
    if other := advice.shoe_prefers:
        return _("(With the cards that are left, {move} does better.)").format(
            move=action_name(other, advice.position)
        )
    return ""


def values(advice: "Advice") -> str:
    """List what each legal move wins or loses on average, the best first."""
    listed = ", ".join(
        f"{action_name(action, advice.position)} {in_money(ev, advice.position)}"
        for action, ev in sorted(advice.shoe_odds.ev.items(), key=lambda item: -item[1])
    )
    return _("On average: {values}.").format(values=listed)


def correction(mistake: "Mistake", room: int = _CORRECTION_ROOM) -> str:
    """Say which move would have been better and, if there is `room`, by about how much."""
    better = _better_move(mistake.advice)
    in_full = _("{better}, by about {amount} on average.").format(
        better=better, amount=rough_money(mistake.cost)
    )
    return first_that_fits(in_full, f"{better}.", room=room) if mistake.cost else f"{better}."


def _better_move(advice: "Advice") -> str:
    """Name the right move and the hand, in the past tense and with no full stop."""
    position, best = advice.position, advice.best
    says_yes = best is Action.INSURE
    if position.offers_even_money:
        return (
            _("Taking even money was better") if says_yes else _("Declining even money was better")
        )
    if position.phase is Phase.INSURANCE:
        return _("Taking insurance was better") if says_yes else _("Declining insurance was better")
    cards, up = position.hand.cards, position.dealer[0].value
    hand = (
        _(_PAIRS[cards[0].value - 1]) if best is Action.SPLIT else total_words(cards, to_play=True)
    )
    if position.rules.charlie and len(cards) > 2:
        hand = _("{total} with {count} cards").format(total=hand, count=len(cards))
    up_name = {ACE: _("an ace"), 8: _("an 8")}.get(up, _("a {number}").format(number=up))
    return _(_BETTER_MOVES[best]).format(hand=hand, up=up_name)


def remarks(grade: Grade) -> list[str]:
    """Return what the coach says about a move: a correction and its reason, or nothing."""
    if grade.mistake:
        return [correction(grade.mistake), why(grade.mistake)]
    return list(filter(None, indices.off_index(grade.off_index))) if grade.off_index else []


def why(mistake: "Mistake") -> str:
    """Explain why the right move was better than the one that was made."""
    advice, chosen = mistake.advice, mistake.action
    position, basis, best = advice.position, advice.standard_odds, advice.best
    # Explain the index play that was missed, or else the one that was made at too low a count.
    plays = [play for move in (best, chosen) for play in advice.plays if play.action is move]
    if plays and advice.system:
        return indices.explanation(plays[0], advice.system, advice.count)
    if advice.standard == "basic" and advice.shoe_odds.ev[chosen] > advice.shoe_odds.ev[best]:
        sentence = _(
            "It did no harm with these cards, but from a full shoe it averages {chosen}, not"
            " {best}."
        )
        return sentence.format(
            best=in_money(basis.ev[best], position), chosen=in_money(basis.ev[chosen], position)
        )
    if position.phase is Phase.INSURANCE:
        tens = (2 * basis.ev[Action.INSURE] + 1) / 3
        return _(
            "The hidden card is a ten {tens} of the time; insurance needs over a third."
        ).format(tens=percent(tens, 1))
    if best is Action.STAND and chosen is Action.HIT and basis.bust:
        sentence = _("A hit busts {bust} of the time; standing wins {win}.")
    elif best is Action.HIT and chosen is Action.STAND and _cards_to_charlie(position) == 1:
        sentence = _("A hit makes a Charlie {safe} of the time; standing wins {win}.")
    elif best is Action.HIT and chosen is Action.STAND and _cards_to_charlie(position) == 2:
        sentence = _(
            "With a Charlie two cards away, hitting averages {best}, and standing {chosen}."
        )
    elif best is Action.HIT and chosen is Action.STAND and basis.bust:
        sentence = _(
            "Standing wins only {win} of the time, so a {bust} chance of busting is worth it."
        )
    elif best is Action.HIT and chosen is Action.STAND:
        sentence = _("You can't bust this hand, and standing wins only {win} of the time.")
    elif best is Action.SURRENDER:
        sentence = _("Playing on loses {lost} of the bet on average; surrender loses half.")
    elif chosen is Action.SURRENDER:
        sentence = _("Surrender loses half the bet; playing on averages {best}.")
    elif best is Action.DOUBLE:
        sentence = _("Doubling averages {best} here, and your move {chosen}.")
    elif chosen is Action.DOUBLE:
        sentence = _("Doubling averages {chosen} here, and the best move {best}.")
    elif best is Action.SPLIT:
        sentence = _("Splitting averages {best} here, and your move {chosen}.")
    elif chosen is Action.SPLIT:
        sentence = _("Splitting averages {chosen} here, and the best move {best}.")
    else:
        sentence = _("Standing averages {best} here, and your move {chosen}.")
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
    rule = indices.rule(play, system) + indices.source_mark(play)
    return situation_name(play.cell), rule, indices.gain(play)


def index_headings(system: System) -> tuple[str, str, str]:
    """Return the headings for the rows of `index_line`."""
    return _("Hand"), _("{system} index").format(system=system.title), _("Gain")


def ramp_advice(bet: int) -> str:
    """Say what the player's ramp bets on the next round."""
    if not bet:
        return _("Your ramp says to sit out.")
    return _("Your ramp calls for {amount}.").format(amount=money(bet))


def ramp_correction(bet: int) -> str:
    """Say what the player's ramp would have bet on this round."""
    if not bet:
        return _("Your ramp said to sit this round out.")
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


def printed_row_mark(section: Section, printed: "PrintedRow") -> str:
    """Return the label of a row of a printed chart: "16", "5-8", "17+" or "A,8+"."""
    mark = row_mark(section, printed.row)
    return {"lower": f"5-{mark}", "higher": f"{mark}+", None: mark}[printed.also]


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
        early = _("When asked before the dealer peeks, surrender only on {mark}.")
        notes.append(early.format(mark=move_mark(Action.SURRENDER)))
    return " ".join(notes)


def chart_assumptions() -> str:
    """Say what the chart and its house edge take for granted."""
    return _(
        "The chart assumes a full shoe, and goes by your total alone. The house edge assumes a"
        " fresh shoe for every round, and the best play of each hand."
    )


def standing_mark(total: int | None) -> str:
    """Return the total to stand on, or the letter for a hit if there is none."""
    return str(total) if total else move_mark(Action.HIT)


def more_cards_heading(rules: Rules) -> str:
    """Return the heading of a Charlie table's chart for three or more cards."""
    sentence = _("{count} cards win as a Charlie. From three cards on, hit until you reach:")
    return sentence.format(count=rules.charlie)


def more_cards_footnote() -> str:
    """Return the footnote of a Charlie table's chart for three or more cards."""
    return _("{mark} means always hit, even a soft 21.").format(mark=move_mark(Action.HIT))
