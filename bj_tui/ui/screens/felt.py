"""Any screen that shows the table: it holds one scene, and binds it to its widgets."""

from collections.abc import Iterator

from textual.containers import Horizontal
from textual.reactive import reactive
from textual.widget import Widget

from bj_tui.ui.art.coach_panel import draw_coach_panel
from bj_tui.ui.art.rail import draw_actions, draw_rail
from bj_tui.ui.art.table import draw_felt
from bj_tui.ui.scene import Scene
from bj_tui.ui.screens.page import Page
from bj_tui.ui.widgets.drawn import SceneWidget


class FeltPage(Page):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012

    scene: reactive[Scene | None] = reactive(None, repaint=False, init=False)

    def __init__(self) -> None:
        super().__init__()
        self.felt = SceneWidget(draw_felt, "felt", "felt")

    def current_scene(self) -> Scene | None:
        raise NotImplementedError

    def body(self) -> Iterator[Widget]:
        widgets = [
            self.felt,
            SceneWidget(draw_coach_panel, "coach", "panel"),
            SceneWidget(draw_rail, "rail"),
            SceneWidget(draw_actions, "actions"),
        ]
        self.scene = self.current_scene()
        for widget in widgets:
            widget.set_reactive(SceneWidget.scene, self.scene)
            widget.data_bind(FeltPage.scene)
        yield Horizontal(*widgets[:2], id="table")
        yield from widgets[2:]

    def watch_scene(self, scene: Scene | None) -> None:
        self.set_class(bool(scene and scene.settings.coach), "-coached")

    def redraw(self) -> None:
        self.scene = self.current_scene()
        super().redraw()
