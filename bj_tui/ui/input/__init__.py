"""Turns what the terminal sends into keys and clicks, and decides which of them were meant."""
