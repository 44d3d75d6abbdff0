"""Cards and actions in a player's words."""
