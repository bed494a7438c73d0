"""An app that passes on only the keys and clicks that were meant. See `guard`."""

from typing import Any, TypeVar

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.errors import NoWidget
from textual.timer import Timer
from textual.widget import Widget

from bj_tui.ui.guard import FASTEST_TAP, Click, KeyGuard, Verdict, now
from bj_tui.ui.keys import name_of
from bj_tui.ui.screen import BaseScreen
from bj_tui.ui.widgets.buttons import TableButton
from bj_tui.wording.language import _

Result = TypeVar("Result")


class GuardedApp(App[Result]):
    def __init__(self, guarded_keys: set[str], driver: type[Driver] | None) -> None:
        super().__init__(driver_class=driver)
        self._guarded_keys, self._key_guard = guarded_keys, KeyGuard(now())
        self._unsure: tuple[events.Key, Timer] | None = None
        self._last_click: Click | None = None

    def on_ready(self) -> None:
        self._key_guard = KeyGuard(now())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self._guard_key(event)
        elif (
            isinstance(event, events.MouseDown) and not event.is_forwarded and self._is_stray(event)
        ):
            self._tell(_("A repeated click was ignored."))
        else:
            await super().on_event(event)

    async def run_action(
        self, action: Any, default_namespace: Any = None, namespaces: Any = None
    ) -> bool:
        """A key may outrun the screen that the one before it opened."""
        if isinstance(default_namespace, BaseScreen) and not default_namespace.is_mounted:
            return default_namespace.call_later(self.run_action, action, default_namespace)
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except KeyError:
            if "page_" in str(action):  # as an OptionList fails, until it has been laid out
                return False
            raise

    async def _guard_key(self, event: events.Key) -> None:
        name = name_of(event.key)
        verdict = self._key_guard.judge(name, event.time)
        is_typing = self.focused and self.focused.check_consume_key(event.key, event.character)
        if name not in self._guarded_keys or is_typing:
            verdict = Verdict.MEANT
        if verdict is Verdict.REPEAT:
            self._take_unsure()
            self._tell(_("A key that is held down plays only once."))
            return
        await self._pass_on_unsure()
        if verdict is Verdict.UNSURE:
            self._unsure = event, self.set_timer(FASTEST_TAP, self._pass_on_unsure)
        else:
            await super().on_event(event)

    async def _pass_on_unsure(self) -> None:
        if event := self._take_unsure():
            await super().on_event(event)

    def _take_unsure(self) -> events.Key | None:
        if not self._unsure:
            return None
        (event, timer), self._unsure = self._unsure, None
        timer.stop()
        return event

    def _is_stray(self, event: events.MouseDown) -> bool:
        """Whether it repeats a click, at a place where something else has appeared since."""
        earlier, target = self._last_click, self._widget_at(event.x, event.y)
        click = Click(event.x, event.y, event.time, target)
        if (
            earlier
            and click.is_echo_of(earlier, plays=isinstance(target, TableButton))
            and self._widget_at(earlier.x, earlier.y) is not earlier.target
        ):
            return True
        self._last_click = click
        return False

    def _widget_at(self, x: int, y: int) -> Widget | None:
        try:
            return self.get_widget_at(x, y)[0]
        except NoWidget:
            return None

    def _tell(self, text: str, *, is_warning: bool = False) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.say(text, is_warning=is_warning)
