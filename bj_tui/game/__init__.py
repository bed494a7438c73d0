"""The rules of blackjack: no I/O, no clock, no words for people."""
