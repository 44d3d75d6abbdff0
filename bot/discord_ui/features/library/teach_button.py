"""Buttons that any feature can post, to start teaching. The library feature answers them, in private."""

from typing import Any

from discord import ButtonStyle
from discord.ui import Button

from bot.discord_ui.kit.controls import button
from bot.engine.model.cards import LONGEST_NAME
from bot.text import one_line

TEACH_TITLE = "teach:title:"
TEACH_DECK = "teach:deck:"


def teach_button(title: str, label: str = "") -> Button[Any]:
    """Teaches a card, or asks for what a known one lacks. Its id holds the title, so a secret one goes in private."""
    title = one_line(title)[:LONGEST_NAME]
    return button(label or f"Teach {title}", TEACH_TITLE + title, ButtonStyle.primary)


def teach_deck_button(deck_key: str, label: str = "Teach these cards") -> Button[Any]:
    """Goes through the titles of one of the user's decks that are unknown or lack a grid, one after another."""
    return button(label, TEACH_DECK + deck_key, ButtonStyle.primary)
