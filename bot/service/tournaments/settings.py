"""Checking what an organiser chose, and what follows from it."""

from typing import get_args

from msgspec.structs import replace

from bot.errors import UserError
from bot.service.clocks.limits import DAY, HOUR, duration_text, limit_of
from bot.service.servers import CLOCKS
from bot.service.tournaments.deck_rules import VARIANTS
from bot.store.tournaments.settings import Reveal, Settings, System
from bot.vocabulary import FORMATS

SYSTEMS: dict[System, str] = {
    "swiss": "Swiss",
    "round-robin": "Round robin",
    "single": "Single elimination",
    "double": "Double elimination",
    "ladder": "Ladder",
}
MOST_PLAYERS = 256
MOST_IN_ROUND_ROBIN = 32
MOST_ROUNDS = 20
CUTS = (2, 4, 8, 16, 32)
SHORTEST_ROUND, LONGEST_ROUND = 600, 60 * DAY
LONGEST_SEASON = 366 * DAY


def checked(settings: Settings) -> Settings:
    """Returns the settings with their clock filled in. Raises UserError for one that makes no sense."""
    _check_system(settings)
    if settings.rules.format not in FORMATS:
        raise UserError(f"The format must be one of {', '.join(FORMATS)}.")
    if settings.variant not in VARIANTS:
        raise UserError(f"The deck variant must be {' or '.join(VARIANTS.values())}.")
    if settings.reveal not in get_args(Reveal):
        raise UserError("Decks are revealed at the start, at the cut, at the end or never. Choose one of those.")
    if settings.best_of not in (1, 3):
        raise UserError("A match is the best of 1 or of 3 duels. Choose one of those.")
    if not 2 <= settings.most_players <= MOST_PLAYERS:
        raise UserError(f"An event holds 2 to {MOST_PLAYERS} players. Choose a cap in that range.")
    _check_times(settings)
    most = min(settings.most_players, MOST_IN_ROUND_ROBIN if settings.system == "round-robin" else MOST_PLAYERS)
    return replace(settings, clock=settings.clock or fitting_clock(settings), most_players=most)


def fitting_clock(settings: Settings) -> str:
    """A clock by which an absent player loses well inside a duel's share of the round. A short round needs none."""
    share = settings.round_length / (2 if settings.best_of == 3 else 1)
    return "3d" if share >= 21 * DAY else "1d" if share >= 2 * DAY else "none"


def overtime(settings: Settings) -> float:
    """How long a duel can go on, for both players together, once time is called."""
    return min(max(settings.round_length / 4, 600), 48 * HOUR)


def _check_system(settings: Settings) -> None:
    if settings.system not in SYSTEMS:
        raise UserError(f"The system must be one of {', '.join(SYSTEMS)}.")
    if settings.system != "swiss" and (settings.cut or settings.rounds is not None):
        raise UserError("Only Swiss has a cut or a number of rounds. Choose Swiss, or leave those out.")
    if settings.rounds is not None and not 1 <= settings.rounds <= MOST_ROUNDS:
        raise UserError(f"Swiss has 1 to {MOST_ROUNDS} rounds. Leave the number out to fit it to the players.")
    if settings.cut and settings.cut not in CUTS:
        raise UserError(f"A cut is to the top {', '.join(map(str, CUTS[:-1]))} or {CUTS[-1]}. Choose one of those.")
    if settings.cut > settings.most_players:
        raise UserError("The cut is larger than the cap on players. Lower the cut, or raise the cap.")
    if settings.reveal == "cut" and not settings.cut:
        raise UserError("Decks cannot be revealed at the cut, as there is none. Add a cut, or choose another moment.")


def _check_times(settings: Settings) -> None:
    if not SHORTEST_ROUND <= settings.round_length <= LONGEST_ROUND:
        shortest, longest = duration_text(SHORTEST_ROUND), duration_text(LONGEST_ROUND)
        raise UserError(f"A round lasts from {shortest} to {longest}. Choose a length in that range.")
    if settings.system == "ladder" and not HOUR <= settings.season_length <= LONGEST_SEASON:
        raise UserError(
            f"A season lasts from 1 hour to {duration_text(LONGEST_SEASON)}. Choose a length in that range."
        )
    if settings.clock and settings.clock not in CLOCKS:
        raise UserError(f"The clock must be one of {', '.join(CLOCKS)}.")
    if (limit := limit_of(settings.clock)) and limit.start > settings.round_length:
        raise UserError(
            f"That clock gives a player {duration_text(limit.start)}, which is longer than the round."
            " Lengthen the round, or leave the clock out to get one that fits."
        )
