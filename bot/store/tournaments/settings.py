"""What an organiser chose for a tournament. It is stored by field name: add only fields that have a default."""

from typing import Literal

from msgspec import Struct

from bot.engine import Rules

System = Literal["swiss", "round-robin", "single", "double", "ladder"]
Reveal = Literal["never", "start", "cut", "end"]


class Settings(Struct, frozen=True, kw_only=True):
    """Durations are seconds. `service/tournaments/settings.py` checks them."""

    system: System = "swiss"
    rounds: int | None = None  # of Swiss; None for the usual number for the field
    cut: int = 0  # how many go on from Swiss to single elimination
    rules: Rules = Rules()
    clock: str = ""  # empty for the one that fits the round, which is filled in when the tournament is made
    round_length: int = 7 * 86400  # on a ladder, of each match
    season_length: int = 28 * 86400  # of a ladder
    best_of: int = 1
    most_players: int = 64
    late_entry: bool = True  # in the first half of Swiss, and all season on a ladder
    banned: tuple[str, ...] = ()
    variant: str = "standard"
    approved_only: bool = False  # bars cards that the bot does not know, and drafts
    reveal: Reveal = "end"
