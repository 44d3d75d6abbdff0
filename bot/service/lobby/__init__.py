"""The lobby: what a server has open, and finding a game."""
