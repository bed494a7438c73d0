"""A list in which each item hangs from a mark, such as a key or a tick."""

from collections.abc import Sequence

from rich.text import Text
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

Item = tuple[Content, str]
"""A mark, and the text beside it."""


class MarkedList(Widget):
    """Shows marks in a column, and wraps each text in the room to the right of them."""

    items: reactive[Sequence[Item]] = reactive((), layout=True)

    def __init__(self, items: Sequence[Item] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(MarkedList.items, items)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        indent = max((mark.cell_length for mark, _text in self.items), default=0) + 1
        console, room = self.app.console, max(width - indent, 1)
        return [
            (Content(" " * indent) if row else mark.pad_right(indent - mark.cell_length))
            + line.plain.rstrip()
            for mark, text in self.items
            for row, line in enumerate(Text(text).wrap(console, room))
        ]
