"""The settings screen. Its form is built from the declaration in `settings`."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Collapsible, Static, Switch

from bj_tui.game.cards import parse_cards
from bj_tui.settings import ADVANCED, Settings
from bj_tui.ui.dialogs import Confirm
from bj_tui.ui.form import ChoiceField, Field, Form, field_for
from bj_tui.ui.messages import SettingsChanged, ThemePreviewed
from bj_tui.ui.screens.titled import TitledScreen
from bj_tui.ui.themes import FeltColour
from bj_tui.ui.widgets.preview import Scene, TablePreview
from bj_tui.wording.language import _

_FOUR_SUITS = parse_cards("2s 3h 5d 9c")


class SettingsScreen(TitledScreen):
    """Applies each change at once, and shows its effect on a picture of the table.

    `settings` returns those in force, because a change of language builds the form again.
    """

    def __init__(
        self, settings: Callable[[], Settings], felt: FeltColour, *, has_config_file: bool
    ) -> None:
        super().__init__()
        self._settings, self._felt, self._changed_last = settings, felt, "language"
        self._has_config_file = has_config_file

    def heading(self) -> tuple[str, str]:
        return _("Settings"), _("Keys are set in config.toml") if self._has_config_file else ""

    def body(self) -> ComposeResult:
        fields = [field_for(Settings, key, value) for key, value in self._settings()]
        is_folded = self._changed_last not in ADVANCED and not self.has_class("-towering")
        with Horizontal(classes="split"):
            with Form():
                yield from (field for field in fields if field.key not in ADVANCED)
                with Collapsible(title=_("Advanced"), id="advanced", collapsed=is_folded):
                    yield from (field for field in fields if field.key in ADVANCED)
            yield TablePreview(self._scene(self._settings()))
        yield Static(id="hint")
        self.call_after_refresh(lambda: self.query_one(f"#{self._changed_last}", Field).enter())

    @on(ChoiceField.Previewed, "#theme")
    def _preview(self, event: ChoiceField.Previewed) -> None:
        self.post_message(ThemePreviewed(event.value))

    def on_field_changed(self, event: Field.Changed) -> None:
        field, self._changed_last = event.field, event.field.key
        change = SettingsChanged({field.key: field.value})
        self.query_one(TablePreview).scene = self._scene(self._settings().but(change.changes))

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

    def _scene(self, settings: Settings) -> Scene:
        """Return a hand with a card of each suit, as these settings would show it."""
        lines = [
            _("You have 19.") if settings.show_totals else "",
            _("The coach says: stand.") if settings.advises else "",
        ]
        return Scene(self._felt, _("Preview"), [*filter(None, lines)], _FOUR_SUITS)
