"""`bj-tui odds`: what each move is worth with one hand."""

from typing import Any

from bj_tui.cli.output import print_columns, print_json
from bj_tui.game.cards import format_cards, parse_cards
from bj_tui.game.position import Position
from bj_tui.odds.situations import before_the_peek, situation
from bj_tui.odds.valuation import evaluate
from bj_tui.odds.values import Valuation
from bj_tui.parsing.hands import cards_for_total, read_up_card
from bj_tui.services.context import Context
from bj_tui.services.sessions import Sessions
from bj_tui.wording import play
from bj_tui.wording.advice import dealer_end
from bj_tui.wording.language import _
from bj_tui.wording.numbers import ev_in_bets, percent
from bj_tui.wording.rules import table_title


def run(context: Context, arguments: Any) -> None:
    """Print the expected value of each move for the given hand and up card."""
    table, rules = Sessions(context).table_for(
        arguments.session, arguments.table, arguments.rule or ()
    )
    up, typed = read_up_card(arguments.vs), " ".join(arguments.hand)
    assumed = cards_for_total(typed)
    hand, removed = assumed or parse_cards(typed), parse_cards(arguments.removed or "")
    position = situation(rules, hand, up, removed)
    values = evaluate(position)
    early_surrender = before_the_peek(position)
    if arguments.json:
        facts = _values_json(values)
        if early_surrender:
            facts = _values_json(evaluate(early_surrender)) | {"after_peek": facts}
        print_json(facts | {"assumed": assumed and [*map(str, assumed)]})
        return
    if assumed:
        print(_("Assuming the cards {cards}.").format(cards=format_cards(assumed)))
    print(f"{table_title(table, rules)}: {play.decision(position)} {_('Average result, in bets:')}")
    if early_surrender:
        print(_("Before the dealer checks for blackjack:"))
        _print_moves(evaluate(early_surrender), early_surrender)
        print(_("If you play on, and the dealer has no blackjack:"))
    _print_moves(values, position)
    print(_("A hit busts {share} of the time.").format(share=percent(values.bust, 1)))
    ends = (
        f"{dealer_end(end)} {percent(share, 1)}" for end, share in values.dealer.items() if share
    )
    print(f"{_('Dealer ends on')}: {' · '.join(ends)}")
    if not values.exact:
        print(_("Values are approximate."))


def _values_json(values: Valuation) -> dict[str, object]:
    return {name: getattr(values, name) for name in ("best", "ev", "exact", "bust", "dealer")}


def _print_moves(values: Valuation, position: Position) -> None:
    ranked = sorted(values.ev.items(), key=lambda item: -item[1])
    rows = [
        (
            "",
            play.action_name(move, position),
            ev_in_bets(ev, 4),
            _("best") if move is values.best else "",
        )
        for move, ev in ranked
    ]
    print_columns(rows, "<<><")
