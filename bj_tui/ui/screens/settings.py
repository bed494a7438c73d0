"""Settings, applied at once. The form is built from their declaration."""

from functools import partial

from bj_tui.storage.lenient import choices
from bj_tui.storage.settings import Settings
from bj_tui.ui.screens.lists import Field, FormPage, turned
from bj_tui.ui.screens.text_prompt import TextPrompt
from bj_tui.wording.language import _
from bj_tui.wording.options import option_hint, option_name, value_name


class SettingsScreen(FormPage):
    def heading(self) -> tuple[str, str]:
        return _("Settings"), _("Keys are set in config.toml")

    def fields(self) -> list[Field]:
        return [
            Field(
                option_name(key), value_name(value, key), option_hint(key), partial(self._turn, key)
            )
            if choices(Settings, key)
            else Field(option_name(key), value, option_hint(key), enter=partial(self._type, key))
            for key, value in self.app.casino.settings
        ]

    def _turn(self, key: str, step: int) -> None:
        current = getattr(self.app.casino.settings, key)
        self.app.change_settings(**{key: turned(choices(Settings, key), current, step)})

    def _type(self, key: str) -> None:
        def submit(text: str) -> None:
            self.app.change_settings(**{key: text})

        current = getattr(self.app.casino.settings, key)
        self.app.push_screen(TextPrompt(option_hint(key), current, submit))
