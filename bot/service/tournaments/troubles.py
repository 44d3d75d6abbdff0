"""Telling the organiser, once, why a tournament cannot go on."""

import logging
import re

from bot.errors import UserError
from bot.pairing import Contradiction
from bot.service.tournaments.transaction import TournamentTransaction

log = logging.getLogger(__name__)

IN_A_MATCH = "A match cannot go on"


async def tell(tx: TournamentTransaction, what: str, error: Exception) -> None:
    text = f"{what}. {_why(error)}"
    # Two matches with different faults must not take turns to ping the organiser.
    if tx.tournament.trouble.startswith(what if what == IN_A_MATCH else text):
        return
    if not isinstance(error, UserError):
        log.error("An event cannot go on", exc_info=error, extra={"server": tx.tournament.server_id})
    if not tx.tournament.is_open:
        return
    await tx.set(trouble=text)
    await tx.log(text)
    await tx.announce(f"{{event}}: {text} I will keep trying.", organiser=True)


def _why(error: Exception) -> str:
    if isinstance(error, Contradiction):  # it begins with the player, who there is an entrant's number
        return re.sub(r"^([0-9]+)", r"{\1}", str(error))
    return (
        str(error) if isinstance(error, UserError) else "The fault is the bot's, and its host will find it in the log."
    )
