"""Widgets. Each shows what its reactives hold, and reports upward in messages."""
