"""Exact odds for any rules and any unseen cards."""
