"""A screen with a title, a body and a footer: any that is not a table."""

from textual.app import ComposeResult

from bj_tui.ui.screen import BACK, BaseScreen
from bj_tui.ui.themes import STYLES
from bj_tui.ui.widgets.footer import KeyFooter
from bj_tui.ui.widgets.text import TopBar


class TitledScreen(BaseScreen[None]):
    CSS_PATH = [STYLES / f"{sheet}.tcss" for sheet in ("controls", "pages", "forms", "chart")]
    BINDINGS = [BACK]

    def heading(self) -> tuple[str, str]:
        """A title, and a remark beside it."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TopBar(*self.heading())
        yield from self.body()
        yield KeyFooter()

    def show_heading(self) -> None:
        self.query_one(TopBar).heading = self.heading()
