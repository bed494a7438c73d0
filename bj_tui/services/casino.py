"""What every service and front starts from: the player's files, and the settings in force."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bj_tui.game.rules import DEFAULT_TABLE, Rules
from bj_tui.services.strategy import Strategy
from bj_tui.storage.cache import Cache
from bj_tui.storage.config import ConfigFile
from bj_tui.storage.files import home_folder
from bj_tui.storage.lenient import understand
from bj_tui.storage.saves import Saves
from bj_tui.storage.settings import Settings

if TYPE_CHECKING:
    from bj_tui.storage.repair import Repair

TypedRules = Sequence[tuple[str, object]]


class Casino:
    def __init__(self, home: Path | None = None, flags: Mapping[str, object] | None = None) -> None:
        """`flags` are settings for this run alone."""
        self.home = home or home_folder()
        self._file = ConfigFile(self.home)
        self.config = self._file.read()
        self.settings = self.config.settings
        self._apply(understand(Settings, (flags or {}).items()))
        self.saves = Saves(self.home)
        self.cache = Cache(self.home)
        self.strategy = Strategy(self.cache)

    def change_settings(self, **changes: object) -> None:
        """They hold for this run even if the file then refuses them."""
        self._apply(changes)
        self.config = self._file.save_settings(**self.settings.model_dump(include=set(changes)))

    def save_table(self, name: str, rules: Rules) -> None:
        self.config = self._file.save_table(name, rules)

    def remove_table(self, name: str) -> None:
        self.config = self._file.remove_table(name)

    def table(self, name: str | None, changes: TypedRules = ()) -> tuple[str, Rules]:
        name = self.config.table_called(DEFAULT_TABLE if name is None else name)
        return name, self.config.tables[name].but(**understand(Rules, changes))

    def take_repairs(self) -> list["Repair"]:
        repairs, self.saves.repairs = self.saves.repairs, []
        return repairs

    def _apply(self, changes: Mapping[str, object]) -> None:
        self.settings = Settings.model_validate({**self.settings.model_dump(), **changes})
