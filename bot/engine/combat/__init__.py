"""Attacks and defenses: which may be played, and how they resolve."""
