"""The rules of the game: pure, with no I/O, no clock and no global randomness."""

from bot.engine.actions import Action, Refusal
from bot.engine.model.cards import Card, Face
from bot.engine.model.events import Event, Said, evolve, log, restore, reveals
from bot.engine.model.formats import Rules
from bot.engine.model.state import OTHER, SEATS, Seat, State
from bot.engine.phases.opening import Deck
from bot.engine.referee import Played, decide, legal_actions, play, start
from bot.engine.views import View, view
from bot.vocabulary import FORMATS

__all__ = [
    "FORMATS", "OTHER", "SEATS", "Action", "Card", "Deck", "Event", "Face", "Played", "Refusal", "Rules", "Said",
    "Seat", "State", "View", "decide", "evolve", "legal_actions", "log", "play", "restore", "reveals", "start", "view",
]  # fmt: skip
