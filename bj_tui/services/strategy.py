"""Charts and index plays for any rules, derived once and cached. NumPy loads only on a miss."""

from collections.abc import Generator, Mapping
from contextlib import suppress
from dataclasses import replace
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from bj_tui.game.rules import Rules
from bj_tui.odds.chart import Chart
from bj_tui.storage.cache import Cache
from bj_tui.training.counting import SYSTEMS, SystemName
from bj_tui.training.index_sets import is_published, published_indices, short_set
from bj_tui.training.indices import IndexPlay, IndexSheet
from bj_tui.training.own_indices import OwnIndices, with_own_indices
from bj_tui.training.standard import Standard, system_of

if TYPE_CHECKING:
    from bj_tui.training.grading import Judge

T = TypeVar("T")


class Strategy:
    """Gives the right play at any table. `own_indices` are the player's, from config.toml."""

    def __init__(
        self, cache: Cache, own_indices: Mapping[SystemName, OwnIndices], *, for_guest: bool = False
    ) -> None:
        self._for_guest = for_guest
        self._cache, self._own_indices = cache, own_indices
        self._in_memory: dict[str, Any] = {}
        self._deriving = Lock()  # several threads may ask for the same sheet at once

    def chart(self, rules: Rules) -> Chart:
        """Return the basic strategy and house edge for these rules."""
        if chart := self._load(key := f"chart {rules.strategy_key}", Chart):
            return chart
        from bj_tui.odds.derivation import derive_chart  # noqa: PLC0415 - NumPy

        return self._store(key, derive_chart(rules))

    def indices(
        self, rules: Rules, system: SystemName = "hi-lo", *, every: bool = False
    ) -> tuple[IndexPlay, ...]:
        """Return the index plays to play by. A published set is not derived, and has no gains."""
        if every or not is_published(rules, system):
            return self.sheet(rules, system, every=every).plays
        return self._with_own(published_indices(rules, system), rules, system)

    def sheet(
        self, rules: Rules, system: SystemName = "hi-lo", *, every: bool = False
    ) -> IndexSheet:
        """Return the best index plays or `every` one, with their gains and the player's own."""
        if (key := _sheet_key(rules, system)) not in self._in_memory:
            with self._deriving:
                list(self.prepare(rules, system))
        sheet: IndexSheet = self._in_memory[key]
        plays = sheet.plays if every else short_set(sheet.plays, rules, system)
        return replace(sheet, plays=self._with_own(plays, rules, system))

    def prepare(self, rules: Rules, system: SystemName) -> Generator[float, None, None]:
        """Derive the index sheet unless it is cached, yielding the share of the work done."""
        if self._load(key := _sheet_key(rules, system), IndexSheet):
            return
        from bj_tui.services.background import at_low_priority  # noqa: PLC0415 - seldom needed
        from bj_tui.training.index_derivation import derive_indices  # noqa: PLC0415 - NumPy

        published = published_indices(rules, system)
        steps = derive_indices(rules, self.chart(rules), SYSTEMS[system], published)
        for step in at_low_priority(steps) if self._for_guest else steps:
            if isinstance(step, IndexSheet):
                self._store(key, step)
            else:
                yield step

    def prepare_indices(
        self, rules: Rules, system: SystemName, *, every: bool = False
    ) -> Generator[float, None, None]:
        """Derive what `indices` needs, as `prepare` does. A published set needs nothing."""
        if every or not is_published(rules, system):
            yield from self.prepare(rules, system)

    def key_count(self, rules: Rules, system: SystemName) -> int | None:
        """Return the running count at which an unbalanced system gains the edge, or else None."""
        return self.sheet(rules, system).key_count

    def judge(
        self, rules: Rules, standard: Standard, system: SystemName = "hi-lo", *, every: bool = False
    ) -> "Judge":
        """Return a judge of moves by this standard. Only the standard "count" uses `system`."""
        from bj_tui.training.grading import Judge  # noqa: PLC0415 - NumPy

        if name := system_of(standard, system):
            return Judge(
                standard, self.chart(rules), SYSTEMS[name], self.indices(rules, name, every=every)
            )
        return Judge(standard, self.chart(rules))

    def _with_own(
        self, plays: tuple[IndexPlay, ...], rules: Rules, system: SystemName
    ) -> tuple[IndexPlay, ...]:
        own = self._own_indices.get(system)
        return with_own_indices(plays, own, rules, self.chart(rules)) if own else plays

    def _load(self, key: str, kind: type[T]) -> T | None:
        """Return a value from memory or from the cache, or None if it has to be derived."""
        if key not in self._in_memory:
            with suppress(ValidationError):
                self._in_memory[key] = TypeAdapter(kind).validate_json(self._cache.get(key) or "")
        return self._in_memory.get(key)

    def _store(self, key: str, value: T) -> T:
        """Put a value in memory and in the cache, and return it."""
        self._in_memory[key] = value
        self._cache.put(key, TypeAdapter(type(value)).dump_json(value).decode())
        return value


def _sheet_key(rules: Rules, system: SystemName) -> str:
    """Return a sheet's cache key. The cut card affects gains and a running count's indices."""
    return f"indices {system} {rules.cut_card} {rules.strategy_key}"
