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
from bj_tui.training.indices import IndexPlay, IndexSheet, OwnIndices, with_own
from bj_tui.training.standard import Standard, system_of

if TYPE_CHECKING:
    from bj_tui.training.grading import Judge

T = TypeVar("T")


class Strategy:
    """Gives the right play at any table. `own_indices` are the player's, from config.toml."""

    def __init__(self, cache: Cache, own_indices: Mapping[SystemName, OwnIndices]) -> None:
        self._cache, self._own_indices = cache, own_indices
        self._known: dict[str, Any] = {}
        self._deriving = Lock()  # a quick player's advice and grades all ask at once

    def chart(self, rules: Rules) -> Chart:
        if chart := self._recall(key := f"chart {rules.strategy_key}", Chart):
            return chart
        from bj_tui.odds.derivation import derive_chart  # noqa: PLC0415 - NumPy

        return self._keep(key, derive_chart(rules))

    def indices(
        self, rules: Rules, system: SystemName = "hi-lo", *, every: bool = False
    ) -> tuple[IndexPlay, ...]:
        """The sheet's plays, to play by. A published set comes at once, with no gains."""
        if every or not is_published(rules, system):
            return self.sheet(rules, system, every=every).plays
        return self._with_own(published_indices(rules, system), rules, system)

    def sheet(
        self, rules: Rules, system: SystemName = "hi-lo", *, every: bool = False
    ) -> IndexSheet:
        """Return the best index plays or `every` one, with their gains and the player's own."""
        if (key := _sheet_key(rules, system)) not in self._known:
            with self._deriving:
                list(self.prepare(rules, system))
        sheet: IndexSheet = self._known[key]
        plays = sheet.plays if every else short_set(sheet.plays, rules, system)
        return replace(sheet, plays=self._with_own(plays, rules, system))

    def prepare(self, rules: Rules, system: SystemName) -> Generator[float, None, None]:
        """Derives a sheet, if that has never been done, and yields the share that is done."""
        if self._recall(key := _sheet_key(rules, system), IndexSheet):
            return
        from bj_tui.training.index_derivation import derive_indices  # noqa: PLC0415 - NumPy

        published = published_indices(rules, system)
        for step in derive_indices(rules, self.chart(rules), SYSTEMS[system], published):
            if isinstance(step, IndexSheet):
                self._keep(key, step)
            else:
                yield step

    def key_count(self, rules: Rules, system: SystemName) -> int | None:
        return self.sheet(rules, system).key_count

    def judge(
        self, rules: Rules, standard: Standard, system: SystemName = "hi-lo", *, every: bool = False
    ) -> "Judge":
        """`system` is the count on show, which only the standard "count" follows."""
        from bj_tui.training.grading import Judge  # noqa: PLC0415 - NumPy

        if name := system_of(standard, system):
            return Judge(
                standard, self.chart(rules), SYSTEMS[name], self.indices(rules, name, every=every)
            )
        return Judge(standard, self.chart(rules))

    def _with_own(
        self, plays: tuple[IndexPlay, ...], rules: Rules, system: SystemName
    ) -> tuple[IndexPlay, ...]:
        return with_own(plays, self._own_indices.get(system, {}), rules)

    def _recall(self, key: str, kind: type[T]) -> T | None:
        if key not in self._known:
            with suppress(ValidationError):
                self._known[key] = TypeAdapter(kind).validate_json(self._cache.get(key) or "")
        return self._known.get(key)

    def _keep(self, key: str, value: T) -> T:
        self._known[key] = value
        self._cache.put(key, TypeAdapter(type(value)).dump_json(value).decode())
        return value


def _sheet_key(rules: Rules, system: SystemName) -> str:
    """The depth of the cut card moves gains, and the indices of a running count."""
    return f"indices {system} {rules.cut_card} {rules.strategy_key}"
