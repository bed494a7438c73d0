"""Pictures: pure functions that draw on a canvas."""
