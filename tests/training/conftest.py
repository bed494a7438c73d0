import pytest

from bj_tui.odds.dealer import DealerOdds
from tests.support.dealer_cache import cached_standing


@pytest.fixture(autouse=True)
def _dealer_cache(monkeypatch):
    monkeypatch.setattr(DealerOdds, "standing", cached_standing)
