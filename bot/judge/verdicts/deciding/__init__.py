"""Deciding what the facts ask, by the engine, the catalog or the deck check."""
