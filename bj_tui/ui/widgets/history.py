"""Review's list of past rounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.message import Message
from textual.widgets import Button, Static

from bj_tui.services.history import PlayedRound
from bj_tui.services.review import ListedRound, Review
from bj_tui.training.tallies import Filter
from bj_tui.ui.art.canvas import money_ink
from bj_tui.ui.steady_text import shortened
from bj_tui.ui.themes import style_of
from bj_tui.ui.widgets.choice import Choice
from bj_tui.ui.widgets.rows import Rows
from bj_tui.wording import review as words
from bj_tui.wording.game_titles import saved_title
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number
from bj_tui.wording.play import cards_marks

PAGE = 100  # rounds

_NAME_WIDTH = 12  # of a session's name, where several are listed
_CELL_PADDING = 2


class RoundList(Rows):
    """Lists rounds in columns or, on a phone, as a few lines each. It never scrolls sideways."""

    DEFAULT_CLASSES = "main"

    def __init__(self) -> None:
        super().__init__(id="rounds")
        self.rounds: Sequence[ListedRound] = ()
        self.shows_names = self.shows_counts = False
        self._filled_at_width = 0

    def on_mount(self) -> None:
        self.watch(self.app, "theme", self._fill, init=False)

    def on_resize(self) -> None:
        if self.size.width != self._filled_at_width:
            self._fill()
        self.call_after_refresh(self.move_cursor, row=self.cursor_row)  # which scrolls to it

    def list_rounds(self, rounds: Sequence[ListedRound]) -> None:
        """Replace the rounds. The cursor goes to the top, unless the first is the same."""
        if rounds[:1] != self.rounds[:1]:
            self.move_cursor(row=0)
        self.rounds = rounds
        self._fill()

    def _fill(self) -> None:
        self._filled_at_width, cursor = self.size.width, self.cursor_row
        room = self.size.width - self.styles.scrollbar_size_vertical
        is_phone = self.screen.has_class("-phone")
        self.show_header, self.zebra_stripes = not is_phone, is_phone
        self.clear(columns=True)
        if room <= _CELL_PADDING:  # it is hidden
            return
        if is_phone:
            self.add_column("", width=room - _CELL_PADDING)
            for listed in self.rounds:
                lines = self._lines(listed, room - _CELL_PADDING)
                self.add_row(Text("\n").join(lines), height=len(lines))
        else:
            counts = (_("Count"), _("Bet")) if self.shows_counts else ()
            self.headings = (_("Round"), *counts, _("You"), _("Dealer"), _("Result"), "")
            self.show(_fitted([*map(self._cells, self.rounds)], self.headings, room))
        self.move_cursor(row=cursor)

    def _cells(self, listed: ListedRound) -> list[Text]:
        played = listed.played
        figures = [self._title(played)]
        if self.shows_counts:
            figures += [words.count_at_deal(played), money(sum(played.bets)) if played.bets else ""]
        return [
            *(Text(figure, justify="right") for figure in figures),
            Text(" | ".join(_hands(played))),
            Text(cards_marks(played.dealer)),
            self._result(played),
            Text(", ".join(words.remarks(*listed))),
        ]

    def _lines(self, listed: ListedRound, width: int) -> list[Text]:
        played, result = listed.played, self._result(listed.played)
        console, muted = self.app.console, self._colour("muted")
        title = self._title(played)
        title = title if self.shows_names else _("Round {number}").format(number=title)
        remarks = ", ".join(map(_unbroken, words.remarks(*listed)))
        heading = Text(f"{title}  {remarks}")
        first, *others = heading.wrap(console, max(width - result.cell_len - 1, 1))
        first.align("left", width - result.cell_len)
        dealer = _unbroken(f"{_('Dealer')} {cards_marks(played.dealer)}")
        cards = Text.assemble(" | ".join(map(_unbroken, _hands(played))), "  ", (dealer, muted))
        if self.shows_counts:
            cards.append(f"\n{words.bet_and_count(played)}", muted)
        return [first + result, *others, *cards.wrap(console, width, justify="left")]

    def _title(self, played: PlayedRound) -> str:
        if not self.shows_names:
            return str(played.round.number)
        name = saved_title(played.saved, is_short=True)
        return f"{shortened(name, _NAME_WIDTH)} #{played.round.number}"

    def _result(self, played: PlayedRound) -> Text:
        net = played.share.net_cents
        amount = money(net, signed=True) if played.bets else ""
        return Text(amount, self._colour(money_ink(net)), justify="right")

    def _colour(self, ink: str) -> Style:
        # A whole style would undo the reverse video that marks the cursor under NO_COLOR.
        return Style(color=style_of(self.app.theme, ink).color)


def _hands(played: PlayedRound) -> list[str]:
    return [
        cards_marks(cards) + (" ×2" if result.bet_cents > played.bets[spot - 1] else "")
        for spot, cards, result in played.hands
    ]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\xa0")


def _fitted(rows: list[list[Text]], headings: Sequence[str], room: int) -> list[list[Text]]:
    """Shorten the widest columns of words until all the columns fit. Figures stay whole."""
    columns = list(zip(map(Text, headings), *rows, strict=True))
    widths = [max(cell.cell_len for cell in column) for column in columns]
    of_words = [at for at, column in enumerate(columns) if column[-1].justify != "right"]
    for _column_over in range(sum(widths) + _CELL_PADDING * len(widths) - room):
        widths[max(of_words, key=widths.__getitem__)] -= 1
    for row in rows:
        for cell, width in zip(row, widths, strict=True):
            cell.truncate(max(width, 1), overflow="ellipsis")
    return rows


def _filters(*, counting: bool) -> list[tuple[str, Filter]]:
    filters: list[tuple[str, Filter]] = [
        (_("All rounds"), "all"),
        (_("Mistakes"), "mistakes"),
        (_("Splits"), "splits"),
        (_("Big swings"), "swings"),
    ]
    if counting:
        filters.append((_("Counting slips"), "counting"))
    return filters


class HistoryPane(Vertical):
    """Shows a page of rounds, the newest first. The last page is one step before the first."""

    BINDINGS = [("less_than_sign", "turn_page(-1)"), ("greater_than_sign", "turn_page(1)")]

    @dataclass
    class PageWanted(Message):
        """Asks the screen to call `read_page`, which may be slow, and to `show` the result."""

        read_page: Callable[[], tuple[int, list[ListedRound]]]

    @dataclass
    class RoundChosen(Message):
        """Asks the screen to replay a round."""

        review: Review
        listed: ListedRound

    def __init__(self) -> None:
        super().__init__()
        self._review: Review | None = None
        self._page = self._count = 0

    def compose(self) -> ComposeResult:
        choice = Choice(_filters(counting=False), "all")
        yield HorizontalGroup(choice, Static(id="range"), classes="filters")
        yield RoundList()
        with HorizontalGroup(id="paging"):
            yield Button(f"< {_('Newer')}", id="newer")
            yield Static(_("Choose a round to replay it."), id="how-to-replay")
            yield Button(f"{_('Older')} >", id="older")

    def load(self, review: Review, *, counting: bool) -> None:
        """List this review's rounds. A player who is `counting` also sees each bet and count."""
        rounds = self.query_one(RoundList)
        if counting != rounds.shows_counts:
            self.query_one(Choice).offer(_filters(counting=counting))
        rounds.shows_counts, rounds.shows_names = counting, len(review.sessions) > 1
        if review is not self._review:
            self._review, self._page = review, 0
        self._ask_for_page()

    def show(self, count: int, rounds: list[ListedRound]) -> None:
        """Show one page, out of `count` rounds in all."""
        self._count, first = count, self._page * PAGE
        stretch = _("{first} to {last} of {count}").format(
            first=number(min(first + 1, count)),
            last=number(first + len(rounds)),
            count=number(count),
        )
        self.query_one("#range", Static).update(stretch if rounds else _("No such rounds"))
        self.query_one("#paging").display = bool(rounds)
        self.set_class(count > PAGE, "-paged")
        self.query_one(RoundList).list_rounds(rounds)

    def action_turn_page(self, step: int) -> None:
        self._page = (self._page + step) % (max(self._count - 1, 0) // PAGE + 1)
        self._ask_for_page()

    def on_show(self) -> None:
        self._ask_for_page()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_turn_page(1 if event.button.id == "older" else -1)

    def on_select_changed(self) -> None:
        self._page = 0
        self._ask_for_page()
        if self.has_focus_within:
            self.query_one(RoundList).focus()

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        if self._review:
            listed = self.query_one(RoundList).rounds[event.cursor_row]
            self.post_message(self.RoundChosen(self._review, listed))

    def _ask_for_page(self) -> None:
        if self._review and self.region:  # a hidden list would only hold up the overview
            only: Filter = self.query_one(Choice).selection or "all"
            read_page = partial(self._review.listing, only, self._page * PAGE, PAGE)
            self.post_message(self.PageWanted(read_page))
