"""Screens. Each is handed its services."""
