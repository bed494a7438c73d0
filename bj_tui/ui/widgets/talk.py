"""Messages as they are shown. They are Content, and so are never read as markup."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from bj_tui.services.view import EMPTY_VIEW, View
from bj_tui.ui.entrant_colours import speaker_ink
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.wording.talk import text_of

_NAME_WIDTH = 12
_INDENT = " "  # of a message's later rows, so that none can pass for another player's message


def speaker(name: str) -> str:
    """Return what stands before a message of this player's."""
    return f"{shortened(name, _NAME_WIDTH)}:"


def talk_rows(view: View, width: int, last: int | None = None) -> list[list[Content]]:
    """Return the rows of each message, or of the `last` few, wrapped to this width."""
    messages = []
    for each in view.messages[-(last or 0) :]:
        name = speaker(each.name), f"bold ${speaker_ink(view, each.name)}"
        whole = Content.assemble(name, " ", steady(text_of(each)))
        first, *later = whole.wrap(max(width - len(_INDENT), 1))
        messages.append([first.rstrip(), *(Content(_INDENT) + row.rstrip() for row in later)])
    return messages


class LatestTalk(Widget):
    """Shows as many of the latest messages as fit. A click on it opens the line to answer in."""

    view: reactive[View] = reactive(EMPTY_VIEW)

    def render(self) -> Content:
        width, height = self.size
        rows: list[Content] = []
        for message in reversed(talk_rows(self.view, width, height)):
            if len(rows) + len(message) > height:
                if not rows:
                    rows = message[:height]
                    rows[-1] = rows[-1].truncate(width - 1) + "…"
                break
            rows[:0] = message
        return Content("\n").join(rows)

    async def on_click(self) -> None:
        await self.run_action("screen.say")
