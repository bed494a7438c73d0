"""The frame of every screen that is not a table."""

from textual.app import ComposeResult
from textual.widget import Widget

from bj_tui.ui.screen import BACK, BaseScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.footer import KeyFooter
from bj_tui.ui.widgets.text import TopBar


class TitledScreen(BaseScreen[None]):
    """A screen with a top bar, a body and a footer. Escape closes it."""

    CSS_PATH = [STYLES / f"{sheet}.tcss" for sheet in ("controls", "pages", "forms")]
    BINDINGS = [BACK]

    def heading(self) -> tuple[str, str]:
        """Return the title, and a remark to go beside it."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        """Yield the widgets between the top bar and the footer."""
        raise NotImplementedError

    def top_right(self) -> list[Widget]:
        """Return the widgets for the right end of the top bar."""
        return []

    def compose(self) -> ComposeResult:
        yield TopBar(*self.heading(), *self.top_right())
        yield from self.body()
        yield KeyFooter()

    def show_heading(self) -> None:
        """Update the top bar, after a change in what `heading` returns."""
        self.query_one(TopBar).heading = self.heading()
