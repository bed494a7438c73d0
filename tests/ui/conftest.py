from tests.support.layout import tour  # noqa: F401 - a fixture
