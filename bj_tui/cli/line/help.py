"""What `help` and `side` say in line mode."""

from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.wording.help import move_meaning, the_game
from bj_tui.wording.language import _
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import rules_in_words
from bj_tui.wording.side_bets import side_bet_in_full


def line_mode_help(rules: Rules, *, is_shared: bool) -> list[str]:
    """Return the sentences that explain the game, the commands and this table's rules."""
    return [
        the_game(),
        _("bet 25: set your bet.")
        if is_shared
        else _("bet 25, or bet 10 10 25: set the bet on one to three spots."),
        _("bet max: bet the most that the table and your bankroll allow."),
        _("deal: say that you are ready. rebuy: buy in again when you are out of chips.")
        if is_shared
        else _("deal: start a round. rebuy: buy in again when you are out of chips."),
        *(f"{action_name(action).lower()}: {move_meaning(action)}." for action in Action),
        _("hint: the best move. count: the card count. look: repeat the cards."),
        _(
            "watch: sit a round out. wait: until your turn. scores: everyone's."
            " leave: give up your seat."
        )
        if is_shared
        else _("watch, or watch 5: sit rounds out. leave: walk to a fresh shoe."),
        _("quit: leave. Everything is saved already."),
        " ".join([_("This table:"), *rules_in_words(rules)]),
        *(side_bets_help(rules) if rules.side_bets else []),
    ]


def side_bets_help(rules: Rules) -> list[str]:
    """Return the pay table and house edge of each side bet, and how to place one."""
    if not rules.side_bets:
        return [_("This table has no side bets.")]
    how = _("side NAME 5: put $5 on a side bet beside each spot; 0 takes it off. Names: {names}.")
    return [
        *(side_bet_in_full(name, rules.decks) for name in rules.side_bets),
        how.format(names=", ".join(rules.side_bets)),
    ]
