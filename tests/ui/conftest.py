from tests.support.layout import quick_edges, tour  # noqa: F401 - fixtures
