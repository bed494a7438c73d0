"""A table's index plays, or the progress of working them out."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import ProgressBar, Static

from bj_tui.game.rules import Rules
from bj_tui.training.counting import System
from bj_tui.training.indices import IndexSheet
from bj_tui.ui.widgets.figures import Entry, FigureTable
from bj_tui.wording.advice import index_headings, index_line
from bj_tui.wording.indices import footnotes
from bj_tui.wording.language import _
from bj_tui.wording.rules import full_rules


class IndexList(VerticalScroll):
    """Lists the index plays of one counting system, the most valuable first."""

    DEFAULT_CLASSES = "main"

    def __init__(self, system: System, rules: Rules) -> None:
        super().__init__()
        self._system, self._rules = system, rules

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="deriving"):
            yield Static(_("Working out this table's indices"))
            yield ProgressBar(total=1, show_eta=False)
        yield FigureTable("name", "words", "figure", "bar", id="index-plays")
        yield Static(id="index-notes", classes="muted")
        yield Static(" ".join(full_rules(self._rules)), classes="basis muted")

    def show(self, step: float | IndexSheet) -> None:
        """Show the share of the work that is done or, at last, the plays."""
        if not isinstance(step, IndexSheet):
            self.query_one(ProgressBar).progress = step
            return
        self.query_one("#deriving").display = False
        notes = "\n".join(footnotes(step, self._system))
        self.query_one("#index-notes", Static).update(Content(notes))
        most = max((play.gain or 0 for play in step.by_gain), default=0) or 1
        rows: list[list[Entry]] = [
            [(text, "muted") for text in (*index_headings(self._system), "")]
        ]
        for play in step.by_gain:
            hand, rule, gain = index_line(play, self._system)
            length = (play.gain or 0) / most
            rows.append(
                [
                    (hand, "bold foreground"),
                    (rule, "foreground"),
                    (gain, "muted"),
                    (length, "success"),
                ]
            )
        self.query_one(FigureTable).rows = rows
