"""Every sentence about the game, once, for both fronts."""
