"""Settings, applied at once. The form is built from their declaration."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.widgets import Collapsible, Static, Switch

from bj_tui.settings import ADVANCED, Settings
from bj_tui.ui.dialogs import Confirm
from bj_tui.ui.form import ChoiceField, Field, Form, field_for
from bj_tui.ui.messages import SettingsChanged, ThemePreviewed
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.wording.language import _


class SettingsScreen(TitledScreen):
    def __init__(self, settings: Callable[[], Settings], *, has_config_file: bool) -> None:
        """`settings` gives those in force, for a new language composes the form anew."""
        super().__init__()
        self._settings, self._changed_last = settings, "language"
        self._has_config_file = has_config_file

    def heading(self) -> tuple[str, str]:
        return _("Settings"), _("Keys are set in config.toml") if self._has_config_file else ""

    def body(self) -> ComposeResult:
        fields = [field_for(Settings, key, value) for key, value in self._settings()]
        with Form():
            yield from (field for field in fields if field.key not in ADVANCED)
            is_folded = self._changed_last not in ADVANCED
            with Collapsible(title=_("Advanced"), id="advanced", collapsed=is_folded):
                yield from (field for field in fields if field.key in ADVANCED)
        yield Static(id="hint")
        self.call_after_refresh(lambda: self.query_one(f"#{self._changed_last}", Field).enter())

    @on(ChoiceField.Previewed, "#theme")
    def _preview(self, event: ChoiceField.Previewed) -> None:
        self.post_message(ThemePreviewed(event.value))

    def on_field_changed(self, event: Field.Changed) -> None:
        field, self._changed_last = event.field, event.field.key
        change = SettingsChanged({field.key: field.value})

        def turn_off(is_sure: bool | None) -> None:
            if is_sure:
                self.post_message(change)
            else:
                field.query_one(Switch).value = True

        if (field.key, field.value) == ("mouse", False):
            question = _("Turn the mouse off? You will need the keyboard to turn it on again.")
            self.app.push_screen(Confirm(question, _("Turn off")), turn_off)
        else:
            self.post_message(change)
