"""Review's overview, and its map of leaks."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, Vertical, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from bj_tui.services.review import Overview, Timeline, costliest, merged
from bj_tui.training.tallies import CellRecord
from bj_tui.ui.art.canvas import money_ink
from bj_tui.ui.widgets.choice import Choice
from bj_tui.ui.widgets.figures import FigureTable
from bj_tui.ui.widgets.grid import ChartGrids, Face, colour_key
from bj_tui.ui.widgets.plots import MoneyPlot
from bj_tui.wording import review as words
from bj_tui.wording.language import _

_COSTLIEST_SHOWN = 5
_ALWAYS_RIGHT: Face = ("+", "black", "double")
_SOMETIMES_WRONG: Face = ("!", "black", "stand")
_OFTEN_WRONG: Face = ("x", "black", "surrender")


class OverviewPane(VerticalScroll):
    """Shows the bankroll over time, the totals, and where the result came from.

    Tournaments alone have no money to show, so for them it has only the decisions.
    """

    DEFAULT_CLASSES = "main"

    def compose(self) -> ComposeResult:
        yield Static(id="decisions")
        yield MoneyPlot()
        with Container(id="totals"):
            yield FigureTable("words", "figure", id="figures")
            with VerticalGroup(id="parts"):
                yield Static(_("Where the result came from"), classes="heading")
                yield FigureTable("words", "signed bar", "figure", id="causes")
                yield Static(id="luck")
            yield Static(id="details")

    def show(self, overview: Overview, timeline: Timeline) -> None:
        """Fill the pane."""
        self.set_class(overview.is_only_tournaments, "-only-decisions")
        if overview.is_only_tournaments:
            self._show_decisions(overview)
        else:
            self._show_money(overview, timeline)

    def _show_decisions(self, overview: Overview) -> None:
        summary, *accuracy = words.tournament_decisions(overview.totals)
        paragraphs = [
            Content.assemble((summary, "bold $accent"), *(f"\n{line}" for line in accuracy)),
            Content(_("Open History to replay any round, and see the better move.")),
            Content.styled(words.chips_left_out(), "$muted"),
        ]
        self.query_one("#decisions", Static).update(Content("\n\n").join(paragraphs))

    def _show_money(self, overview: Overview, timeline: Timeline) -> None:
        self.query_one(MoneyPlot).timeline = timeline
        self.query_one("#figures", FigureTable).rows = [
            [(label, "muted"), (figure, "foreground")] for label, figure in words.figures(overview)
        ]
        parts = words.parts(overview)
        largest = max(abs(part.cents) for part in parts) or 1
        self.query_one("#causes", FigureTable).rows = [
            [
                (part.label, "foreground"),
                (part.cents / largest, money_ink(part.cents)),
                (part.figure, money_ink(part.cents)),
            ]
            for part in parts
        ]
        accuracy = [Content.styled(line, "$muted") for line in words.accuracy(overview.totals)]
        luck = Content("\n").join([Content.styled(words.luck(overview), "bold"), *accuracy])
        self.query_one("#luck", Static).update(luck)
        details = [words.records(overview.bests), *words.details(overview)]
        self.query_one("#details", Static).update(Content("\n".join(details)))


class LeaksPane(Vertical):
    """Shows how well each cell of the chart was played, and the mistakes that cost most."""

    records: var[Sequence[CellRecord]] = var((), init=False)

    def compose(self) -> ComposeResult:
        hinted_or_not = [
            (_("All decisions"), (False, True)),
            (_("Unaided"), (False,)),
            (_("Hinted"), (True,)),
        ]
        meanings = {
            _ALWAYS_RIGHT: _("always right"),
            _SOMETIMES_WRONG: _("sometimes wrong"),
            _OFTEN_WRONG: _("often wrong"),
        }
        yield HorizontalGroup(Choice(hinted_or_not, (False, True)), classes="filters")
        yield ChartGrids(
            [
                Static(colour_key(meanings.items())),
                Static(_("Your costliest mistakes"), classes="heading"),
                FigureTable("words", "words", "figure", "bar", id="costliest"),
                Static(_("No mistakes so far."), id="no-mistakes"),
            ]
        )

    def watch_records(self) -> None:
        self._show()

    def on_select_changed(self) -> None:
        self._show()
        if self.has_focus_within:
            self.query_one(ChartGrids).focus()

    def _show(self) -> None:
        wanted = self.query_one(Choice).selection or ()
        records = [record for record in self.records if record.hinted in wanted]
        faces = {record.cell: _face(record) for record in merged(records) if record.cell}
        self.query_one(ChartGrids).show(faces)
        worst = costliest(records)[:_COSTLIEST_SHOWN]
        self.query_one("#no-mistakes").display = not worst
        self.query_one(FigureTable).rows = [
            [
                *zip(words.mistake_row(record), ("foreground", "muted", "error"), strict=True),
                (record.cost / (worst[0].cost or 1), "error"),
            ]
            for record in worst
        ]


def _face(record: CellRecord) -> Face:
    if not record.mistakes:
        return _ALWAYS_RIGHT
    return _SOMETIMES_WRONG if 2 * record.mistakes < record.decisions else _OFTEN_WRONG
