"""Pairings and standings from an event's entries and results. It is pure: the same history gives the same answer."""

from bot.pairing.history import (
    MAX_PLAYERS,
    MAX_SWISS_ROUNDS,
    SYSTEMS,
    Contradiction,
    History,
    NextRound,
    Played,
    Result,
    System,
)
from bot.pairing.ranking import Standing, standings
from bot.pairing.rounds import BracketMatch, BracketSide, bracket, pair, usual_rounds
from bot.pairing.scores import Opponent, opponents

__all__ = [
    "MAX_PLAYERS",
    "MAX_SWISS_ROUNDS",
    "SYSTEMS",
    "BracketMatch",
    "BracketSide",
    "Contradiction",
    "History",
    "NextRound",
    "Opponent",
    "Played",
    "Result",
    "Standing",
    "System",
    "bracket",
    "opponents",
    "pair",
    "standings",
    "usual_rounds",
]
