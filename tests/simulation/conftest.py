import pytest

from bj_tui.simulation import runner
from bj_tui.simulation.tables import tables_for

_tables = {}


@pytest.fixture(autouse=True)
def _tables_built_once(monkeypatch):
    """Building a plan's look-up tables takes far longer than a test's few rounds."""

    def remembered(plan):
        if (key := repr(plan)) not in _tables:
            _tables[key] = tables_for(plan)
        return _tables[key]

    monkeypatch.setattr(runner, "tables_for", remembered)
