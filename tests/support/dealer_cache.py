"""A cache for the slowest step in deriving a chart or an index sheet.

Tables that differ in a rule or two ask for the dealer's odds in mostly the same shoes.
"""

from hashlib import sha1

import numpy as np

from bj_tui.odds.dealer import DealerOdds

_standing, _known = DealerOdds.standing, {}


def cached_standing(dealer, points, shoes):
    """Stand in for `DealerOdds.standing`, and compute each different question once."""
    question = np.column_stack([points, shoes]).astype(np.int16)
    key = dealer.up, dealer.hits_soft_17, sha1(question.tobytes()).digest()
    if key not in _known:
        _known[key] = _standing(dealer, points, shoes)
    return _known[key].copy()
