"""What all screens share: size classes, translated keys, messages, and slow calls in threads."""

import asyncio
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TypeVar

from textual import events, work
from textual.binding import ActiveBinding, Binding
from textual.worker import get_current_worker

from bj_tui.refusal import Refusal
from bj_tui.ui.compat import PatchedScreen
from bj_tui.ui.messages import Refused
from bj_tui.ui.steady_text import steady
from bj_tui.wording.language import N_, _

BACK = Binding("escape", "back", N_("Back"))
_TEXTUAL_SAYS = (N_("Dismiss menu"),)  # here so that it reaches the catalogue
_PATIENCE = 0.3  # seconds of waiting for the saves before the player is told

Result = TypeVar("Result")
T = TypeVar("T")


class BaseScreen(PatchedScreen[Result]):
    """The base of every screen and dialog of the game."""

    HORIZONTAL_BREAKPOINTS = [(0, "-phone"), (80, "-narrow"), (110, "-wide"), (150, "-vast")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (24, "-short"), (33, "-tall"), (44, "-towering")]

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The bindings in force, with their descriptions in the current language."""
        return {
            key: active._replace(binding=_translated(active.binding))
            for key, active in super().active_bindings.items()
        }

    def accepts(self, event: events.Event) -> bool:
        """Return whether a key, click or paste may be delivered to this screen."""
        return True

    def note_paint(self) -> None:
        """Take note that this screen has just been sent to the terminal."""

    def retranslate(self) -> None:
        """Show everything again, after a change of language or of character set."""
        self.refresh(recompose=not self.is_modal)

    def action_back(self) -> None:
        self.close()

    def show_message(self, text: str, *, is_warning: bool = True) -> None:
        """Tell the player something, in place of the last message."""
        self.app.clear_notifications()
        self.notify(steady(text), severity="error" if is_warning else "information", markup=False)

    @contextmanager
    def show_refusals(self) -> Iterator[None]:
        """Catch a refusal in the block, and tell the player why it was refused."""
        try:
            yield
        except Refusal as refusal:
            self.app.post_message(Refused(refusal))

    async def wait_for_saves(self, call: Callable[[], T]) -> T:
        """Call something that uses the saves, in a thread: another program may have them locked."""
        notice = asyncio.get_running_loop().call_later(
            _PATIENCE, lambda: self.show_message(_("Saving…"), is_warning=False)
        )
        try:
            return await asyncio.to_thread(call)
        finally:
            notice.cancel()

    @work(thread=True, exclusive=True, group="steps")
    def follow(self, steps: Generator[T, None, None], show: Callable[[T], None]) -> None:
        """Run long work in a thread, and `show` each thing that it yields until cancelled."""
        worker = get_current_worker()

        def show_if_wanted(step: T) -> None:
            if not worker.is_cancelled:
                show(step)

        with self.show_refusals(), closing(steps):
            for step in steps:
                if worker.is_cancelled:
                    return
                self.call_later(show_if_wanted, step)


def _translated(binding: Binding) -> Binding:
    return replace(binding, description=_(binding.description)) if binding.description else binding
