"""Card text: its verbs, how it is written, and how it is carried out."""

from bot.engine.model.effect import Condition, Effect

__all__ = ["Condition", "Effect"]
