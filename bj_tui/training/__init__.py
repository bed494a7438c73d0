"""Counting, index plays, grading and drill questions."""
