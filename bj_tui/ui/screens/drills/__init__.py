"""The drills: one frame, and a screen for each kind of question."""
