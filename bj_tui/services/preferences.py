"""The player's own settings, keys and tables: config.toml, with this run's flags on top."""

from collections.abc import Mapping, Sequence

from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.parsing.fields import read_fields
from bj_tui.settings import Settings
from bj_tui.storage.config import Config, ConfigFile

TypedRules = Sequence[tuple[str, object]]
"""Changes to a table's rules as the player typed them, such as ("decks", "2")."""


class Preferences:
    """Reads and changes config.toml. `config` is the file as it was last read or written."""

    def __init__(self, file: ConfigFile, config: Config, flags: Mapping[str, object]) -> None:
        self._file, self.config = file, config
        self._flags = read_fields(Settings, flags.items())
        self._settings = config.settings.but(self._flags)

    @property
    def settings(self) -> Settings:
        """The settings with which a table of the player's own starts."""
        return self._settings

    def settings_for_seat(self, saved: Mapping[str, object]) -> Settings:
        """Return the settings for a seat at a shared table, given those saved with the seat."""
        return self._settings.but(read_fields(Settings, saved.items()) | self._flags)

    def save_settings(self, changes: Mapping[str, object]) -> None:
        """Write these settings to config.toml. They last for this run even if that fails."""
        self._settings = self._settings.but(changes)
        self.config = self._file.save_settings(**changes)

    def table(self, name: str | None, changes: TypedRules = ()) -> tuple[str, Rules]:
        """Return a table's exact name, and its rules with these changes. None is the default."""
        name = self.config.table_called(DEFAULT_TABLE if name is None else name)
        return name, self.config.tables[name].but(**read_fields(Rules, changes))

    def save_table(self, name: str, rules: Rules, renaming: str | None = None) -> None:
        """Add or replace one of the player's own tables. `renaming` is its old name."""
        self.config = self._file.save_table(name, rules, renaming)

    def remove_table(self, name: str) -> None:
        """Delete one of the player's own tables from config.toml."""
        self.config = self._file.remove_table(name)
