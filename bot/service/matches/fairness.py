"""The seed of a match: the bot commits to a secret first, and then both players add to it."""

import secrets
from collections.abc import Sequence
from hashlib import sha256

from bot.engine import Seat
from bot.text import fold

LONGEST_PHRASE = 60


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment(secret: str, first: Seat | None = None) -> str:
    """It covers an event's choice of first player too. A record's secret is one line, so it cannot pass for both."""
    return sha256((f"{secret}\nfirst {first}" if first else secret).encode()).hexdigest()


def words(phrase: str, interaction_id: int) -> str:
    """Returns a player's part of the seed: their phrase in plain words, else the id of their interaction."""
    return fold(phrase)[:LONGEST_PHRASE].strip() or str(interaction_id)


def seed(secret: str, parts: Sequence[str]) -> str:
    return sha256("/".join([secret, *parts]).encode()).hexdigest()
