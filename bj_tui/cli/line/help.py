"""What `help` and `side` say in line mode."""

from bj_tui.cli.line.narration import MOVE_WORDS
from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.services.view import View
from bj_tui.wording.help import move_meaning, the_game
from bj_tui.wording.language import _
from bj_tui.wording.rules import rules_in_words
from bj_tui.wording.side_bets import side_bet_in_full


def line_mode_help(view: View, *, is_guest: bool) -> list[str]:
    """Return the sentences that explain the game, the commands and this table's rules."""
    rules, is_ordinary = view.position.rules, not (view.running_tournament or view.day)
    if view.shared:
        betting = [_("bet 25: set your bet."), _("deal: say that you are ready to play.")]
        between_rounds = [
            _("watch: sit out one round."),
            _("tournament: propose a tournament, or enter one. tournament 5 has five rounds."),
        ]
        sitting_out = [
            *(between_rounds if is_ordinary else []),
            _("wait: wait until it is your turn."),
            _("scores: see how everyone is doing."),
            _("leave: give up your seat."),
            _("say hello: talk to the table."),
        ]
        if not is_guest:
            sitting_out += [
                _("clock 30: give each decision 30 seconds. clock 0 stops the clock."),
                _("remove NAME: take a player off the table."),
                _("invite: see how to invite a friend."),
            ]
    else:
        betting = [
            _("bet 25: set your bet. For up to three hands, give a bet for each: bet 10 10 25."),
            _("deal: start a round."),
        ]
        sitting_out = [
            _("watch: sit out one round. watch 5 sits out five."),
            _("leave: move to a freshly shuffled shoe."),
        ]
    if view.running_tournament:
        betting = [
            _("bet 25: set your bet."),
            _("deal: make your bet final, when it is your turn."),
        ]
    betting.append(_("bet max: bet the most that the table and your bankroll allow."))
    advice = [_("hint: ask for the best move."), _("count: show the card count.")]
    if view.day:
        betting, advice = [_("deal: start a round.")], []
    return [
        the_game(),
        *betting,
        *([_("rebuy: buy more chips when you run out.")] if is_ordinary else []),
        *(f"{_(MOVE_WORDS[action])}: {move_meaning(action)}." for action in Action),
        *advice,
        _("look: repeat the cards on the table."),
        *(sitting_out if view.shared or is_ordinary else []),
        _("english, español: change the language."),
        _("quit: stop playing. Your game is already saved."),
        " ".join([_("This table:"), *rules_in_words(rules)]),
        *(side_bets_help(rules) if rules.side_bets and is_ordinary else []),
    ]


def side_bets_help(rules: Rules) -> list[str]:
    """Return the pay table and house edge of each side bet, and how to place one."""
    if not rules.side_bets:
        return [_("This table has no side bets.")]
    how = _(
        "side NAME 5: put $5 on a side bet, and side NAME 0 takes it off. The names are {names}."
    )
    return [
        *(side_bet_in_full(name, rules.decks) for name in rules.side_bets),
        how.format(names=", ".join(rules.side_bets)),
    ]
