"""Card counting, index plays, the grading of moves, and the questions of the drills."""
