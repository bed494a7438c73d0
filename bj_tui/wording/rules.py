"""A table's rules in plain words."""

from typing import assert_never

from bj_tui.game import daily
from bj_tui.game.money import DOLLAR
from bj_tui.game.rules import FIRST_TABLES, NAMED_TABLES, Rules
from bj_tui.wording.language import N_, _, ngettext
from bj_tui.wording.numbers import money, percent
from bj_tui.wording.side_bets import side_bet_name

_TITLES = {
    "classic": N_("Classic"),
    "vegas-strip": N_("Vegas Strip"),
    "downtown": N_("Downtown"),
    "atlantic-city": N_("Atlantic City"),
    "single-deck": N_("Single Deck"),
    "european": N_("European"),
    "six-five": N_("Six-Five"),
    "h17-shoe": N_("H17 Shoe"),
    "side-bets": N_("Side Bets"),
    "early-surrender": N_("Early Surrender"),
    "original-bets": N_("Original Bets"),
    "charlie": N_("Six-Card Charlie"),
}


def table_title(name: str, rules: Rules) -> str:
    """Return a table's name for display, marking a built-in table whose rules were changed."""
    if rules == NAMED_TABLES.get(name):
        return _(_TITLES[name])
    if (name, rules) == (daily.TABLE, daily.RULES):
        return _("Daily challenge")
    if name in FIRST_TABLES:
        return _("{table} (modified)").format(table=_(_TITLES[name]))
    return name  # it may be the player's own, even with a built-in table's name


def decks(count: int) -> str:
    """Return "6 decks" or the like."""
    return ngettext("{count} deck", "{count} decks", count).format(count=count)


def payout(rules: Rules) -> str:
    """Say what a blackjack pays."""
    win, stake = rules.blackjack_pays.split(":")
    return _("Blackjack pays {win} to {stake}").format(win=win, stake=stake)


def dealer_rule(rules: Rules) -> str:
    """Say what the dealer does on a soft 17."""
    return _("Dealer hits soft 17") if rules.dealer_hits_soft_17 else _("Dealer stands on all 17s")


def surrender_rule(rules: Rules) -> str:
    """Say which kind of surrender is allowed."""
    match rules.surrender:
        case "late":
            return _("Late surrender")
        case "early":
            return _("Early surrender")
        case "early-vs-ten":
            return _("Early surrender, but not against an ace")
        case "none":
            return _("No surrender")
        case _:
            assert_never(rules.surrender)


def charlie_rule(rules: Rules) -> str:
    """Say how many cards make a Charlie."""
    return _("{count} cards without a bust win").format(count=rules.charlie)


def house_edge(edge: float) -> str:
    """Give the house edge, or the player's edge if it is negative."""
    sentence = _("House edge {percent}") if edge >= 0 else _("Player's edge {percent}")
    return sentence.format(percent=percent(abs(edge), 2))


def full_rules(rules: Rules) -> list[str]:
    """Return the rules that a chart, a simulation or a plan rests on, a sentence for each.

    Someone who types a casino's rules seldom mentions split aces, so the last sentence says how
    they are played here, and which words change that.
    """
    aces = _split_aces(rules)
    words = ("nhsa" if rules.hit_split_aces else "hsa", "nrsa" if rules.resplit_aces else "rsa")
    change = _("{rule} (to change that: --rule {words}).")
    others = [sentence for sentence in rules_in_words(rules) if sentence != aces]
    return [*others, change.format(rule=aces.removesuffix("."), words=" ".join(words))]


def rules_json(rules: Rules) -> dict[str, object]:
    """Return the rules as every command's JSON gives them, under their keys in config.toml."""
    return rules.model_dump(mode="json")


def rules_in_words(rules: Rules) -> list[str]:
    """Return a sentence for each of the table's rules."""
    return [
        _shoe(rules),
        f"{payout(rules)}.",
        f"{dealer_rule(rules)}.",
        _hole_card(rules),
        _doubling(rules),
        _("Split to {count} hands.").format(count=rules.max_hands),
        _split_aces(rules),
        f"{surrender_rule(rules)}.",
        *([f"{charlie_rule(rules)}."] if rules.charlie else []),
        *([_side_bets(rules)] if rules.side_bets else []),
        limits(rules, _("Bets from {minimum} to {maximum}.")),
    ]


def limits(rules: Rules, sentence: str) -> str:
    """Fill the table's limits into `sentence`. If they are equal, name the one bet instead."""
    if rules.min_bet == rules.max_bet:
        return _("Every bet is {amount}.").format(amount=money(rules.min_cents))
    return sentence.format(minimum=money(rules.min_cents), maximum=money(rules.max_cents))


def _shoe(rules: Rules) -> str:
    if not rules.penetration:
        return _("{decks}, shuffled after every round.").format(decks=decks(rules.decks))
    return _("{decks}, shuffled once {share} is dealt.").format(
        decks=decks(rules.decks), share=percent(rules.penetration)
    )


def _hole_card(rules: Rules) -> str:
    if rules.hole_card:
        return _("The dealer checks for blackjack before you play.")
    if rules.original_bets_only:
        return _("No hole card: a dealer's blackjack takes only the original bets.")
    return _("No hole card: a dealer's blackjack takes doubles and splits too.")


def _side_bets(rules: Rules) -> str:
    return _("Side bets: {names}.").format(names=", ".join(map(side_bet_name, rules.side_bets)))


def _doubling(rules: Rules) -> str:
    on = _("any two cards") if rules.double_on == "any" else rules.double_on
    if rules.double_after_split:
        return _("Double on {hands}, after a split too.").format(hands=on)
    return _("Double on {hands}, but not after a split.").format(hands=on)


def _split_aces(rules: Rules) -> str:
    return {
        (True, True): _("Split aces may be hit and resplit."),
        (True, False): _("Split aces may be hit, but not resplit."),
        (False, True): _("Split aces get one card each, and may be resplit."),
        (False, False): _("Split aces get one card each, and cannot be resplit."),
    }[rules.hit_split_aces, rules.resplit_aces]


def edge_meaning(edge: float) -> str:
    """Explain a house edge as the money won or lost on each $100."""
    if edge >= 0:
        sentence = _("With the best play you lose {amount} of each {hundred} bet, on average.")
    else:
        sentence = _("With the best play you win {amount} on each {hundred} bet, on average.")
    hundred = 100 * DOLLAR
    return sentence.format(amount=money(round(abs(edge) * hundred)), hundred=money(hundred))
