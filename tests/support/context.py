"""A run's context, on the tests' clock."""

from functools import partial

from bj_tui.services.context import open_context
from tests.support.clock import CLOCK

new_context = partial(open_context, clock=CLOCK)


def own_settings():
    """Return the settings in the test's config.toml."""
    return new_context().preferences.settings
