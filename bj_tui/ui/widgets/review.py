"""Review's three panes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import Button, Static

from bj_tui.services.review import ListedRound, Overview, Review, Timeline, costliest, merged
from bj_tui.training.tallies import CellRecord, Filter
from bj_tui.ui.art.canvas import money_ink
from bj_tui.ui.art.plots import bar
from bj_tui.ui.themes import style_of
from bj_tui.ui.widgets.choice import Choice
from bj_tui.ui.widgets.grid import ChartGrids, Face
from bj_tui.ui.widgets.plots import MoneyPlot
from bj_tui.ui.widgets.rows import Rows
from bj_tui.ui.widgets.text import spread
from bj_tui.wording import review as words
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, number
from bj_tui.wording.play import cards_marks

PAGE = 100  # rounds

_FIGURES_WIDTH, _PARTS_WIDTH, _REACH = 26, 48, 7
_HISTORY_WIDTH, _SCROLLBAR = 120, 2
_RIGHT: Face = ("+", "black", "double")
_SLIPS: Face = ("!", "black", "stand")
_WRONG: Face = ("x", "black", "surrender")


class OverviewPane(Vertical):
    def compose(self) -> ComposeResult:
        yield from (MoneyPlot(), Static(id="records"))
        yield HorizontalGroup(Static(id="figures"), Static(id="parts"))
        yield HorizontalGroup(Static(id="details"))

    def show(self, overview: Overview, timeline: Timeline) -> None:
        self.query_one(MoneyPlot).timeline = timeline
        figures = [
            spread(Content.styled(label, "$muted"), Content(value), _FIGURES_WIDTH)
            for label, value in words.figures(overview)
        ]
        self.query_one("#figures", Static).update(Content("\n").join(figures))
        parts = words.parts(overview)
        largest = max(abs(cents) for _name, cents in parts) or 1
        lines = [Content.styled(_("Where the result came from"), "bold $accent")]
        for name, cents in parts:
            length, ink = bar(abs(cents) / largest, _REACH), f"${money_ink(cents)}"
            loss, gain = ("", length) if cents > 0 else (length, "")
            left = Content.assemble(
                f"{name:<21}", (f"{loss:>{_REACH}}", ink), ("│", "$faint"), (gain, ink)
            )
            lines.append(spread(left, Content.styled(money(cents, signed=True), ink), _PARTS_WIDTH))
        lines.append(Content.styled(words.luck(overview), "bold"))
        lines += [Content.styled(line, "$muted") for line in words.accuracy(overview.totals)]
        self.query_one("#records", Static).update(Content(words.records(overview.bests)))
        self.query_one("#parts", Static).update(Content("\n").join(lines))
        details = "\n".join(words.details(overview))
        self.query_one("#details", Static).update(Content(details))
        self.query_one("#details").display = bool(details)


class LeaksPane(Vertical):
    records: var[Sequence[CellRecord]] = var((), init=False)

    def compose(self) -> ComposeResult:
        kinds = [
            (_("All decisions"), (False, True)),
            (_("Unaided"), (False,)),
            (_("Hinted"), (True,)),
        ]
        names = {_RIGHT: _("always right"), _SLIPS: _("some slips"), _WRONG: _("often wrong")}
        key = Content("  ").join(
            Content.assemble((f"{mark} ", f"${ink} on ${paper}"), (f" {name}", "$muted"))
            for (mark, ink, paper), name in names.items()
        )
        yield HorizontalGroup(Choice(kinds, (False, True)), Static(key), classes="filters")
        yield ChartGrids(Static(id="costliest"))

    def watch_records(self) -> None:
        self._show()

    def on_select_changed(self) -> None:
        self._show()

    def _show(self) -> None:
        kinds = self.query_one(Choice).selection or ()
        records = [record for record in self.records if record.hinted in kinds]
        faces = {record.cell: _face(record) for record in merged(records) if record.cell}
        self.query_one(ChartGrids).show(faces)
        lines = [
            spread(
                Content.assemble(f"{situation:<17}", (tally, "$muted")),
                Content.styled(cost, "$error"),
                46,
            )
            for situation, tally, cost in map(words.mistake_row, costliest(records)[:5])
        ]
        title = Content.styled(_("What cost most"), "bold $accent")
        none = [Content.styled(_("No mistakes so far."), "$success")]
        self.query_one("#costliest", Static).update(Content("\n").join([title, *(lines or none)]))


def _face(record: CellRecord) -> Face:
    if not record.mistakes:
        return _RIGHT
    return _SLIPS if 2 * record.mistakes < record.decisions else _WRONG


class HistoryPane(Vertical):
    """A page at a time, the newest first. The pages go round, so the oldest is one step away."""

    BINDINGS = [("less_than_sign", "turn(-1)"), ("greater_than_sign", "turn(1)")]

    @dataclass
    class Wanted(Message):
        listing: Callable[[], tuple[int, list[ListedRound]]]

    @dataclass
    class Chosen(Message):
        review: Review
        listed: ListedRound

    def __init__(self) -> None:
        super().__init__()
        self._review: Review | None = None
        self._rounds: list[ListedRound] = []
        self._page = self._count = 0
        self._counting = False

    def compose(self) -> ComposeResult:
        filters = [
            (_("All rounds"), "all"),
            (_("Mistakes"), "mistakes"),
            (_("Splits"), "splits"),
            (_("Big swings"), "swings"),
        ]
        with HorizontalGroup(classes="filters"):
            yield Choice(filters, "all")
            yield Static(id="range")
            yield Button(f"< {_('Newer')}", id="newer", compact=True)
            yield Button(f"> {_('Older')}", id="older", compact=True)
        yield Rows(id="rounds")
        yield Static(_("Enter, or a click, replays a round."), id="how-to-replay")

    def load(self, review: Review, *, counting: bool) -> None:
        self._counting = counting
        if review is not self._review:
            self._review, self._page = review, 0
        self._ask()

    def on_show(self) -> None:
        self._ask()

    def show(self, count: int, rounds: list[ListedRound]) -> None:
        cursor = None if rounds[:1] == self._rounds[:1] else 0
        self._count, self._rounds, first = count, rounds, self._page * PAGE
        stretch = _("{first} to {last} of {count}").format(
            first=number(min(first + 1, count)),
            last=number(first + len(rounds)),
            count=number(count),
        )
        self.query_one("#range", Static).update(stretch)
        self.query_one("#how-to-replay").display = bool(rounds)
        self.query(Button).set(display=count > PAGE)
        rows, bets = self.query_one(Rows), (_("Count"), _("Bet")) if self._counting else ()
        rows.headings = (_("Round"), *bets, _("You"), _("Dealer"), _("Result"), "")
        rows.show(_fitted([*map(self._row, rounds)], rows.headings, self.app.size.width), cursor)

    def action_turn(self, step: int) -> None:
        self._page = (self._page + step) % (max(self._count - 1, 0) // PAGE + 1)
        self._ask()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_turn(1 if event.button.id == "older" else -1)

    def on_select_changed(self) -> None:
        self._page = 0
        self._ask()
        if self.has_focus_within:
            self.query_one(Rows).focus()

    def on_data_table_row_selected(self, event: Rows.RowSelected) -> None:
        if self._review:
            self.post_message(self.Chosen(self._review, self._rounds[event.cursor_row]))

    def _ask(self) -> None:
        if self._review and self.region:  # a hidden list would only hold up the overview
            only: Filter = self.query_one(Choice).selection or "all"
            self.post_message(
                self.Wanted(partial(self._review.listing, only, self._page * PAGE, PAGE))
            )

    def _row(self, listed: ListedRound) -> list[Text]:
        played, mistakes = listed
        title = str(played.round.number)
        if self._review and len(self._review.entries) > 1:
            title = f"{played.saved.name[:10]} {title}"
        figures = [title]
        if self._counting:
            figures += [words.count_at_deal(played), money(sum(played.bets)) if played.bets else ""]
        hands = " | ".join(
            cards_marks(cards) + (" ×2" if result.bet_cents > played.bets[spot - 1] else "")
            for spot, cards, result in played.hands
        )
        net = played.share.net_cents
        return [
            *(Text(figure, justify="right") for figure in figures),
            Text(hands),
            Text(cards_marks(played.dealer)),
            Text(
                money(net, signed=True) if played.bets else "",
                style_of(self.app.theme, money_ink(net)),
                justify="right",
            ),
            Text(next(iter(words.remarks(played, mistakes)), "")),
        ]


def _fitted(rows: list[list[Text]], headings: Sequence[str], width: int) -> list[list[Text]]:
    """The widest columns are cut short until all fit, for the list does not scroll sideways."""
    widths = [
        max([len(heading), *(row[column].cell_len for row in rows)])
        for column, heading in enumerate(headings)
    ]
    room = min(width, _HISTORY_WIDTH) - 2 * len(widths) - _SCROLLBAR
    widest = next(
        (most for most in range(max(widths), 0, -1) if sum(min(w, most) for w in widths) <= room), 1
    )
    for row in rows:
        for cell in row:
            cell.truncate(widest, overflow="ellipsis")
    return rows
