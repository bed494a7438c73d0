"""What all screens share: translated bindings, slow calls in threads, and a way to say no."""

import asyncio
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TypeVar

from textual import work
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.worker import get_current_worker

from bj_tui.refusal import Refusal
from bj_tui.wording.language import N_, _
from bj_tui.wording.refusals import explain

BACK = Binding("escape", "back", N_("Back"))

_TEXTUAL_SAYS = (N_("Dismiss menu"),)  # here so that it reaches the catalogue
_WIDTHS = [(0, "-narrow"), (110, "-wide"), (150, "-vast")]
_HEIGHTS = [(0, "-short"), (33, "-tall"), (44, "-towering")]
_PATIENCE = 0.3  # seconds before a wait is worth a word

Result = TypeVar("Result")
T = TypeVar("T")


class BaseScreen(Screen[Result]):
    HORIZONTAL_BREAKPOINTS = _WIDTHS
    VERTICAL_BREAKPOINTS = _HEIGHTS

    def __init__(
        self, name: str | None = None, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(name, id, classes)
        # Textual would add these after the first frame, which would flash at the wrong size.
        for length, breakpoints in zip(self.app.size, (_WIDTHS, _HEIGHTS), strict=True):
            self.add_class(
                [name for least, name in breakpoints if length >= least][-1], update=False
            )

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Translated as they are shown, so that they follow a change of language."""
        return {
            key: active._replace(binding=_translated(active.binding))
            for key, active in super().active_bindings.items()
        }

    async def recompose(self) -> None:
        await super().recompose()
        self.refresh_bindings()  # for the new footer

    def action_back(self) -> None:
        self.close()

    def close(self, result: Result | None = None) -> None:
        if self.is_active:  # `dismiss` would close whichever screen is on top
            self.dismiss(result)

    def say(self, text: str, *, is_warning: bool = True) -> None:
        self.app.clear_notifications()
        self.notify(text, severity="error" if is_warning else "information", markup=False)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Says why, if the block is refused."""
        try:
            yield
        except Refusal as refusal:
            self._refused(refusal)

    async def wait_for_saves(self, call: Callable[[], T]) -> T:
        """In a thread, for another program may have them locked."""
        answer = asyncio.ensure_future(asyncio.to_thread(call))
        done, _pending = await asyncio.wait([answer], timeout=_PATIENCE)
        if not done:
            self.say(_("Waiting for the saves, which are busy…"), is_warning=False)
        return await answer

    @work(thread=True, exclusive=True, group="steps")
    def follow(self, steps: Generator[T, None, None], show: Callable[[T], None]) -> None:
        """Show each thing that long work yields, until it ends or is cancelled."""
        worker = get_current_worker()

        def show_if_wanted(step: T) -> None:
            if not worker.is_cancelled:
                show(step)

        try:
            with closing(steps):
                for step in steps:
                    if worker.is_cancelled:
                        return
                    self.call_later(show_if_wanted, step)
        except Refusal as refusal:
            self.call_later(self._refused, refusal)

    def _refused(self, refusal: Refusal) -> None:
        if refusal.ends_the_game:
            self.app.exit(refusal)
        else:
            self.say(explain(refusal))


def _translated(binding: Binding) -> Binding:
    return replace(binding, description=_(binding.description)) if binding.description else binding
