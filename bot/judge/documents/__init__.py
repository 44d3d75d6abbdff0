"""Rulebooks and update posts that a host imports."""
