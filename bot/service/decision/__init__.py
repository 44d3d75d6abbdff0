"""What a player is told, and offered, beyond the list of legal moves. All of it comes from their own view."""
