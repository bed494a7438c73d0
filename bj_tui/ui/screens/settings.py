"""Settings, applied at once. The form is built from their declaration."""

from functools import partial

from bj_tui.storage.lenient import choices
from bj_tui.storage.settings import Settings
from bj_tui.ui.screens.dialogs import Confirm
from bj_tui.ui.screens.forms import Field, FormPage, turned
from bj_tui.wording.language import _
from bj_tui.wording.options import option_hint, option_name, value_name


class SettingsScreen(FormPage):
    def heading(self) -> tuple[str, str]:
        return _("Settings"), _("Keys are set in config.toml")

    def fields(self) -> list[Field]:
        return [self._field(key, value) for key, value in self.app.casino.settings]

    def _field(self, key: str, value: object) -> Field:
        name, hint = option_name(key), option_hint(key)
        if options := choices(Settings, key):
            return Field(
                name,
                value_name(value, key),
                hint,
                lambda step: self._change(key, turned(options, value, step)),
            )
        return Field(
            name,
            str(value),
            hint,
            enter=self.text_prompt(hint, str(value), partial(self._change, key)),
        )

    def _change(self, key: str, value: object) -> None:
        change = partial(self.app.change_settings, **{key: value})
        if (key, value) == ("mouse", False):
            question = _("Turn the mouse off? You will need the keyboard to turn it on again.")
            self.app.push_screen(Confirm(question, _("Turn off"), change))
        else:
            change()
