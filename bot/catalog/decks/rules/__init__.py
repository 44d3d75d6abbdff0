"""The rules of deck construction."""
