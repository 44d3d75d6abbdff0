"""Rulebooks and update posts that a host imports."""

from bot.judge.documents.document_store import passages_reader

__all__ = ["passages_reader"]
