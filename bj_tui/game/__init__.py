"""The rules of blackjack. This package has no I/O, no clock and no text for the player."""
