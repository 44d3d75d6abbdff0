"""Verdicts: a question is read into facts, and the engine, the catalog or the deck check decides it."""
