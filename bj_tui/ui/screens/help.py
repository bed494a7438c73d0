"""Help: the game, this table's rules, and the keys that work here."""

from asyncio import to_thread
from collections.abc import Iterator, Sequence

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from bj_tui.game.cards import TEN
from bj_tui.game.daily import ROUNDS
from bj_tui.game.position import Action
from bj_tui.keymap import Keys
from bj_tui.services.view import View
from bj_tui.ui.destinations import DESTINATIONS, Destination
from bj_tui.ui.input.keys import command, key_for
from bj_tui.ui.named_tables import felt_of
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.steady_text import steady
from bj_tui.ui.widgets.marked_list import MarkedList
from bj_tui.ui.widgets.preview import TablePreview, table_scene
from bj_tui.wording.help import move_meaning, the_game
from bj_tui.wording.language import _
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import rules_in_words, table_title
from bj_tui.wording.side_bets import side_bet_in_full

KeyHelp = tuple[str, str]
"""The names of some commands, with spaces between them, and what their keys do."""


class HelpScreen(TitledScreen):
    """Describes only what this player can do at this table. A wide window has it in columns."""

    BINDINGS = [command("help", "back")]

    def __init__(
        self, view: View, keys: Keys, destinations: Sequence[Destination], *, has_coach: bool
    ) -> None:
        super().__init__()
        self._view, self._keys = view, keys
        self._destinations, self._has_coach = destinations, has_coach

    def heading(self) -> tuple[str, str]:
        return _("Help"), _("You can click everything too")

    def body(self) -> ComposeResult:
        with VerticalScroll(id="help"), Container(id="columns"):
            yield VerticalGroup(*self._the_game())
            yield VerticalGroup(*self._this_table())
            yield VerticalGroup(*self._the_keys())

    def _the_game(self) -> ComposeResult:
        view = self._view
        if view.is_in_tournament:
            yield from _section(_("Tournament"), *_about_tournaments())
        if view.shared:
            yield from _section(_("Playing with friends"), *self._with_friends())
        if view.day:
            text = _(
                "Everyone gets the same {count} rounds today, at a fixed bet. You score a point for"
                " each round that you play right, whether you win it or not. A round in which you"
                " look at the chart does not score."
            )
            yield from _section(_("Daily challenge"), text.format(count=ROUNDS))
        yield from _section(_("The game"), the_game())
        yield from self._key_section(_("Moves"), move_help(view))
        if view.position.rules.side_bets and not view.is_in_tournament:
            yield from _section(_("Side bets"))
            yield Static(id="side-bets")
            self.call_after_refresh(self._show_side_bets)

    def _this_table(self) -> ComposeResult:
        view, rules = self._view, self._view.position.rules
        scene = table_scene(view.table, rules)._replace(felt=felt_of(view))
        title = _("This table: {name}").format(name=steady(table_title(view.table, rules)))
        if view.day:
            scene, title = scene._replace(title=_("Daily challenge")), _("This table")
        yield TablePreview(scene)
        yield from _section(title, " ".join(rules_in_words(rules)))
        if rules.asks_surrender_before_peek(TEN):
            text = _(
                "You are offered surrender before the dealer checks for blackjack."
                " {yes} gives up half the bet; {no} plays on."
            )
            yes, no = (key_for(name, self._keys) for name in ("surrender", "decline"))
            yield Static(Content(text.format(yes=yes, no=no)))

    def _the_keys(self) -> ComposeResult:
        yield from self._key_section(_("Betting"), betting_help(self._view, self._destinations))
        yield from self._key_section(
            _("Other keys"), other_help(self._view, self._destinations, has_coach=self._has_coach)
        )
        if self.app.has_class("-ascii"):
            yield Static(_("The suits are s for spades, h hearts, d diamonds and c clubs."))

    def _with_friends(self) -> list[str]:
        ready = _(
            "Place your bet and press Ready. The cards are dealt when everyone is ready, or soon"
            " after the first player is."
        )
        clock = _(
            "If the table has a clock and it runs out, the house plays your hand by the chart."
            " After two misses the table stops waiting for you, until you press a key."
        )
        away = _(
            "To skip a round, choose Sit out. If you quit, your seat and chips wait for you. To"
            " free your seat, choose Leave the table in the menu."
        )
        return [ready, clock, away]

    def _key_section(self, title: str, entries: Iterator[KeyHelp]) -> ComposeResult:
        items = []
        for names, meaning in entries:
            keys = (
                key_for(name, self._keys) if name in self._keys else name for name in names.split()
            )
            if label := " ".join(filter(None, keys)):  # config.toml may leave a command no key
                items.append((Content.styled(f"{label} ", "bold $accent"), meaning))
        if items:
            yield from _section(title)
            yield MarkedList(items)

    @work
    async def _show_side_bets(self) -> None:
        """Show what each side bet pays and costs, which takes a moment to work out."""
        rules = self._view.position.rules
        texts = [await to_thread(side_bet_in_full, name, rules.decks) for name in rules.side_bets]
        self.query_one("#side-bets", Static).update(Content("\n\n".join(texts)))


def _section(title: str, *paragraphs: str) -> ComposeResult:
    yield Static(Content(title), classes="title")
    if paragraphs:
        yield Static(Content("\n\n".join(paragraphs)))


def _about_tournaments() -> list[str]:
    rules = _(
        "Whoever has the most chips after the last round wins. Bets are made in turn, in the open,"
        " and are final. The first to bet, marked ●, changes each round."
    )
    standings = _(
        "The standings show what a win (▲) or a loss (▼) would leave you with. In the last round,"
        " a hint estimates your chance of winning with each bet or move."
    )
    return [rules, standings]


def move_help(view: View) -> Iterator[KeyHelp]:
    """Yield the moves that this table's rules allow."""
    for action in Action:
        if action is not Action.SURRENDER or view.position.rules.surrender != "none":
            yield action, f"{action_name(action)}: {move_meaning(action)}"
    if not view.has_one_spot:
        yield "insure_all decline_all", _("Say yes, or no, for every spot")


def betting_help(view: View, destinations: Sequence[Destination]) -> Iterator[KeyHelp]:
    """Yield the keys that bet. The daily challenge has none."""
    if view.day:
        return
    if view.is_in_tournament:
        yield "deal", _("Make this bet final")
    else:
        yield "deal", _("Ready: play this bet") if view.shared else _("Deal")
    yield "chip_1 chip_5 chip_25 chip_100 chip_500", _("Add a chip")
    yield "more less", _("Bet more, or less")
    yield "double_bet max_bet", _("Double the bet, or bet the most")
    yield "undo clear", _("Undo, or clear the bet")
    yield "type_bet", _("Type a bet")
    if not view.has_one_spot:
        yield "left right", _("Choose a spot")
        yield "every_spot", _("Bet on all three spots")
    if view.position.rules.side_bets and not view.is_in_tournament:
        yield "side_bets", _("Side bets")
    for name in ("watch", "watch_on"):
        if name in destinations:
            yield name, _(DESTINATIONS[name].purpose)


def other_help(
    view: View, destinations: Sequence[Destination], *, has_coach: bool
) -> Iterator[KeyHelp]:
    """Yield the keys that give advice or lead to another screen."""
    if view.day:
        yield "deal", _("Deal")
    if has_coach:
        yield "hint", _("A hint for this hand")
        yield "explain", _("The odds of each move")
        yield "coach", _("Turn the coach on or off")
        yield "count", _("Show or hide the count")
    for name in ("say", "tournament", "chart", "review", "train", "learn", "menu"):
        if name in destinations:
            yield name, _(DESTINATIONS[name].title)
    yield "ctrl+p", _("Search the commands")
    yield "repaint", _("Redraw the screen")
    yield "quit", _("Quit. Everything is saved.")
