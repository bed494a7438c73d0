"""Side bets: their names, pay tables and results."""

from bj_tui.game.money import DOLLAR
from bj_tui.game.seats import Wager
from bj_tui.game.side_bets import SIDE_BETS
from bj_tui.odds.side_bets import side_bet_edge
from bj_tui.wording.language import N_, _
from bj_tui.wording.numbers import money, number, percent

_LINES = {
    "three_identical": N_("Three identical"),
    "straight_flush": N_("Straight flush"),
    "three_of_a_kind": N_("Three of a kind"),
    "straight": N_("Straight"),
    "flush": N_("Flush"),
    "identical_pair": N_("Identical pair"),
    "coloured_pair": N_("Pair of one colour"),
    "mixed_pair": N_("Pair of mixed colours"),
    "queens_and_blackjack": N_("Queens of hearts, against a blackjack"),
    "queens_of_hearts": N_("Queens of hearts"),
    "identical_20": N_("Identical 20"),
    "suited_20": N_("20 of one suit"),
    "any_20": N_("Any 20"),
}


def side_bet_name(name: str) -> str:
    """Return a side bet's title, such as "Perfect Pairs"."""
    return _(SIDE_BETS[name].title)


def side_bet_meaning(name: str) -> str:
    """Say what wins a side bet."""
    return _(SIDE_BETS[name].meaning)


def line_name(line: str) -> str:
    """Name a line of a pay table."""
    return _(_LINES[line])


def pay_table(name: str) -> list[tuple[str, str]]:
    """Return each line of a side bet and what it pays, the best first."""
    pays = SIDE_BETS[name].pays.items()
    return [(line_name(line), _("{odds} to 1").format(odds=number(odds))) for line, odds in pays]


def side_bet_cost(name: str, decks: int) -> str:
    """Give a side bet's house edge."""
    return _("House edge {percent}").format(percent=percent(side_bet_edge(name, decks), 2))


def side_bet_cost_in_money(name: str, decks: int) -> str:
    """Give a side bet's house edge and, on a second line, what it costs on each $100."""
    hundred = 100 * DOLLAR
    return _("{edge}.\nYou lose {amount} of each {hundred}, on average.").format(
        edge=side_bet_cost(name, decks),
        amount=money(round(side_bet_edge(name, decks) * hundred)),
        hundred=money(hundred),
    )


def side_bet_in_full(name: str, decks: int) -> str:
    """Describe a side bet in one paragraph: what wins, the pay table and the house edge."""
    lines = "; ".join(f"{line}, {pays}" for line, pays in pay_table(name))
    return f"{side_bet_name(name)}: {side_bet_meaning(name)} {lines}. {side_bet_cost(name, decks)}."


def side_bet_win(wager: Wager) -> str:
    """Announce a winning side bet in as few words as possible."""
    sentence = _("{side_bet} wins.") if wager.net is None else _("{side_bet} wins {amount}.")
    return sentence.format(side_bet=side_bet_name(wager.name), amount=money(wager.net or 0))


def side_bet_result(wager: Wager) -> str:
    """Say what a side bet won or lost."""
    name = side_bet_name(wager.name)
    if wager.line is None:
        return _("{side_bet} loses {amount}.").format(side_bet=name, amount=money(wager.bet))
    if wager.net is None:
        sentence = _("{side_bet} wins: {line}. A dealer blackjack would pay more.")
    else:
        sentence = _("{side_bet} wins {amount}: {line}.")
    return sentence.format(side_bet=name, line=line_name(wager.line), amount=money(wager.net or 0))
