"""Widgets. Each draws what it is handed, and reports clicks upward."""
