"""The format and the figures that a duel is played with."""

from msgspec import Struct

# The rules update, then a number that rises with each release that judges a position differently.
RULES_VERSION = "3.05.2"
FIRST_RULES_VERSION = "3.05"  # its exports name no version


class Rules(Struct, frozen=True):
    """Fixed when a match begins, figures included, so that a later release cannot change them under it."""

    format: str = "type2"
    options: tuple[str, ...] = ()
    table: bool = False  # the players hold the cards, so hands and Endurances are unknown
    analysis: bool = False  # a position: card text is taken on trust, so nothing waits for consent or a permission
    version: str = RULES_VERSION
    ability: int = 15
    exertion_size: int = 5
    exhaustion: int = 5
    blocked_power_blow: int = 2
    primal_limit: int = 2
    end_game_loss: int = 2
