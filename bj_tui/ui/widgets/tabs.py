"""The tabs of the chart and of review."""

from textual.binding import Binding
from textual.widgets import TabbedContent, TabPane, Tabs


class PageTabs(TabbedContent):
    """Tabs that Left and Right turn. The focus goes to a pane's widget of the class "main"."""

    BINDINGS = [
        Binding("left", "turn(-1)", show=False, priority=True),
        Binding("right", "turn(1)", show=False, priority=True),
    ]

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False

    def open(self, pane: str) -> None:
        """Show the pane with this id."""
        self.screen.set_focus(None)  # or keys would go to the pane that is hidden
        self.active = pane

    def focus_pane(self) -> None:
        """Focus the open pane, so that Up and Down scroll it."""
        self.get_pane(self.active).query_one(".main").focus(scroll_visible=False)

    def action_turn(self, step: int) -> None:
        panes = [str(pane.id) for pane in self.query(TabPane)]
        self.open(panes[(panes.index(self.active) + step) % len(panes)])

    def on_tab_pane_focused(self, event: TabPane.Focused) -> None:
        # Textual opens the pane that gains the focus, and here the focus follows the open pane.
        # After two quick turns, each pane would hand over to the other for ever.
        event.prevent_default()
        event.stop()

    def on_tabbed_content_tab_activated(self) -> None:
        self.focus_pane()
        self.screen.refresh_bindings()
