"""Screens. All but the table load on first use."""
