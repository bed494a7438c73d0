"""The sentences about the game that the screens and line mode share, and their translation."""
