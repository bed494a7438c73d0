"""A table's finer rules as a list, each marked as good or bad for the player."""

from textual.content import Content

from bj_tui.game.rules import Rules
from bj_tui.ui.widgets.marked_list import Item
from bj_tui.wording.language import _
from bj_tui.wording.rules import charlie_rule, dealer_rule, payout, surrender_rule
from bj_tui.wording.side_bets import side_bet_name


def rule_marks(rules: Rules) -> list[Item]:
    """Return the rules that set a table apart, each with a tick or a cross."""
    doubling = _("Double on any two cards")
    if rules.double_on != "any":
        doubling = _("Double only on {totals}").format(totals=rules.double_on)
    aces = _("Split aces play on") if rules.hit_split_aces else _("Split aces get one card each")
    side_bets = ", ".join(map(side_bet_name, rules.side_bets))
    # Each is: whether to list it, whether it helps the player, and its words.
    judged = [
        (rules.blackjack_pays != "3:2", rules.blackjack_pays == "2:1", payout(rules)),
        (rules.dealer_hits_soft_17, False, dealer_rule(rules)),
        (bool(rules.charlie), True, charlie_rule(rules)),
        (bool(side_bets), True, _("Side bets: {names}").format(names=side_bets)),
        (True, rules.double_on == "any", doubling),
        (not rules.double_after_split, False, _("No doubling after a split")),
        (True, rules.surrender != "none", surrender_rule(rules)),
        (True, rules.hit_split_aces, aces),
        (
            not (rules.hole_card or rules.original_bets_only),
            False,
            _("A dealer's blackjack takes doubles and splits too"),
        ),
    ]
    tick, cross = Content.styled("✓", "$success"), Content.styled("✗", "$error")
    return [(tick if helps else cross, words) for is_listed, helps, words in judged if is_listed]
