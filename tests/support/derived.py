"""Derives each chart, index sheet and set of removal effects only once in a run of the tests.

Every test has a home of its own, so the game's cache.db cannot do this.
"""

import os
import pickle
from hashlib import sha256

from bj_tui.odds import derivation
from bj_tui.training import index_derivation, removal


class Derived:
    """Results of the slow derivations: in memory, and in a folder that all workers share."""

    def __init__(self, folder):
        self._folder, self._in_memory = folder, {}

    def install(self, monkeypatch):
        """Replace the derivations with versions that look here first."""
        derive_chart, derive_indices = derivation.derive_chart, index_derivation.derive_indices
        worth_of_traits = removal.worth_of_traits

        def cached_chart(rules):
            return self._get(("chart", rules.strategy_key), lambda: derive_chart(rules))

        def cached_indices(rules, chart, system, given=()):
            key = "indices", rules.strategy_key, rules.cut_card, system, given
            return iter(self._get(key, lambda: list(derive_indices(rules, chart, system, given))))

        def cached_traits(rules):
            return self._get(("traits", rules.strategy_key), lambda: worth_of_traits(rules))

        monkeypatch.setattr(derivation, "derive_chart", cached_chart)
        monkeypatch.setattr(index_derivation, "derive_indices", cached_indices)
        monkeypatch.setattr(removal, "worth_of_traits", cached_traits)

    def _get(self, key, derive):
        if key not in self._in_memory:
            path = self._folder / sha256(repr(key).encode()).hexdigest()
            if path.exists():
                self._in_memory[key] = pickle.loads(path.read_bytes())
            else:
                self._in_memory[key] = derive()
                draft = path.with_suffix(f".{os.getpid()}")  # so that nobody reads half a file
                draft.write_bytes(pickle.dumps(self._in_memory[key]))
                draft.replace(path)
        return self._in_memory[key]
