"""Help: the game, the keys, and this table's rules."""

from asyncio import to_thread

from textual import work
from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from bj_tui.game.cards import TEN
from bj_tui.game.position import Action
from bj_tui.game.rules import Rules
from bj_tui.keymap import Keys
from bj_tui.services.view import View
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.wording.help import move_meaning, the_game
from bj_tui.wording.language import _
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import rules_in_words, table_title
from bj_tui.wording.side_bets import side_bet_in_full


class HelpScreen(TitledScreen):
    BINDINGS = [command("help", "back")]

    def __init__(self, view: View, keys: Keys, *, is_counting: bool) -> None:
        super().__init__()
        self._view, self._keys, self._is_counting = view, keys, is_counting

    def heading(self) -> tuple[str, str]:
        return _("Help"), _("Everything can be clicked too.")

    def body(self) -> ComposeResult:
        rules = self._view.position.rules
        this_table = _("This table: {name}").format(name=table_title(self._view.table, rules))
        with VerticalScroll(id="help"):
            yield from _section(_("The game"), the_game())
            yield Static(_("Moves"), classes="title")
            for action in Action:
                name = (f"{action_name(action):<14}", "bold")
                yield Static(
                    Content.assemble(self._label(action, width=3), name, move_meaning(action))
                )
            yield from _section(this_table, " ".join(rules_in_words(rules)))
            if rules.asks_surrender_before_peek(TEN):
                answers = (key_for(name, self._keys) for name in ("surrender", "decline"))
                yield Static(Content(_early_surrender(*answers)))
            if rules.side_bets:
                yield Static(_("Side bets"), classes="title")
                yield Static(id="side-bets")
                self.call_after_refresh(self._show_side_bets)
            yield Static(_("Betting, and the rest"), classes="title")
            with Grid(id="keys"):
                for names, meaning in _other_keys(rules, is_counting=self._is_counting):
                    yield Static(Content.assemble(self._label(*names, width=10), meaning))
            if self.app.has_class("-ascii"):
                yield Static(_("The suits are s for spades, h hearts, d diamonds and c clubs."))

    @work
    async def _show_side_bets(self) -> None:
        """Their edges take a moment to find."""
        rules = self._view.position.rules
        texts = [await to_thread(side_bet_in_full, name, rules.decks) for name in rules.side_bets]
        self.query_one("#side-bets", Static).update(Content("\n\n".join(texts)))

    def _label(self, *names: str, width: int) -> tuple[str, str]:
        keys = (key_for(name, self._keys) if name in self._keys else name for name in names)
        return f"{' '.join(keys):<{width}}", "bold $accent"


def _section(title: str, text: str) -> ComposeResult:
    yield Static(Content(title), classes="title")
    yield Static(Content(text))


def _other_keys(rules: Rules, *, is_counting: bool) -> list[tuple[tuple[str, ...], str]]:
    """Commands, or keys that cannot be changed, and what they do."""
    keys: list[tuple[tuple[str, ...], str]] = [
        (("deal",), _("Deal the same bet again")),
        (("hint", "explain"), _("A hint; the odds in full")),
        (("chip_1", "chip_5", "chip_25", "chip_100", "chip_500"), _("Add a chip")),
        (("coach", "count"), _("Coach, count: on and off")),
        (("more", "less", "undo"), _("Bet more, less; undo")),
        (("train", "review"), _("Train, review")),
        (("double_bet", "max_bet"), _("Double the bet; maximum")),
        (("chart", "learn"), _("Strategy chart, lesson")),
        (("type_bet", "clear"), _("Type a bet, clear it")),
        (("menu", "ctrl+p"), _("Menu, command palette")),
        (("left", "right", "every_spot"), _("Choose a spot; all three")),
        (("repaint",), _("Repaint")),
        (("insure_all", "decline_all"), _("Yes, no: for every spot")),
        (("quit",), _("Quit; all is saved")),
    ]
    if rules.side_bets:
        keys.append((("side_bets",), _("Side bets")))
    if is_counting:
        keys.append((("watch", "watch_on"), _("Watch a round, several")))
    return keys


def _early_surrender(yes: str, no: str) -> str:
    return _(
        "Early surrender is asked before the dealer peeks for blackjack."
        " {yes} gives up half the bet; {no} plays on."
    ).format(yes=yes, no=no)
