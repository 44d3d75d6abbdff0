"""Leagues and tournaments, which users call events."""
