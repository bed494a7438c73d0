"""The files and caches of one run, from which every service is made."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from bj_tui.clock import Clock
from bj_tui.services.guest_access import Feature, guest_may_use
from bj_tui.services.preferences import Preferences
from bj_tui.services.strategy import Strategy
from bj_tui.storage.cache import Cache
from bj_tui.storage.config import Config, ConfigFile
from bj_tui.storage.files import home_folder
from bj_tui.storage.repair import Recovered, Repair
from bj_tui.storage.saves import Saves


@dataclass(frozen=True)
class Context:
    """What stays the same for a whole run. The settings in force belong to each table."""

    home: Path
    clock: Clock
    is_guest: bool  # came in by an invitation, and may see nothing of the host's
    preferences: Preferences
    saves: Saves
    cache: Cache
    strategy: Strategy

    def allows(self, feature: Feature, name: str) -> bool:
        """Return whether this player may use a feature. Only a guest is ever kept from one."""
        return not self.is_guest or guest_may_use(feature, name)

    def take_repairs(self) -> list[Repair | Recovered]:
        """Return what has happened to the saves that the player has not been told about yet.

        A guest gets only what happened to their own table.
        """
        repairs = self.saves.repairs  # another thread may be adding to it
        return [repairs.pop(0) for _each in range(len(repairs))]


def open_context(
    home: Path | None = None,
    flags: Mapping[str, object] | None = None,
    *,
    is_guest: bool = False,
    clock: Clock | None = None,
) -> Context:
    """Read config.toml in `home`, and return the context of a run.

    `flags` are settings from the command line. A guest does not get the host's config.toml.
    """
    home, clock = home or home_folder(), clock or Clock()
    file, cache = ConfigFile(home), Cache(home)
    config = Config() if is_guest else file.read()
    preferences = Preferences(file, config, flags or {})
    strategy = Strategy(cache, config.own_indices, for_guest=is_guest)
    saves = Saves(home, clock, for_guest=is_guest)
    return Context(home, clock, is_guest, preferences, saves, cache, strategy)
