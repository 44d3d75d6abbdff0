"""Reading a question about a duel."""
