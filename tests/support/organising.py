"""An organiser's acts on a `tournaments.Host`."""

from bot.service.tournaments.organising import acts
from bot.service.tournaments.organising.acts import Act
from bot.service.tournaments.organising.proposal import Organiser
from tests.support.tournaments import ORGANISER, SERVER

JOE = Organiser(ORGANISER, False)


async def do(host, *act, by=JOE):
    """Asks and confirms. Returns what the organiser was told, with `{7}` for entrant 7."""
    described = await acts.describe(host.matches, SERVER, host.id, by, Act(*act))
    assert await acts.confirm(host.matches, SERVER, host.id, by, Act(*act), described.seal) is None
    await host.wait()
    return "\n".join(described.follows)
