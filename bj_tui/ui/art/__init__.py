"""Drawing on a canvas: pure functions of what is to be shown."""
