"""Making a tournament."""

from bot.errors import UserError
from bot.service.clocks.limits import DAY
from bot.service.matches.match_service import MatchService
from bot.service.tournaments.settings import checked
from bot.service.tournaments.transaction import TournamentTransaction
from bot.store.matches.encoding import pack
from bot.store.matches.rows import Participant
from bot.store.tournaments import rows
from bot.store.tournaments.records import Tournament
from bot.store.tournaments.settings import Settings
from bot.text import fold, one_line

MOST_OPEN = 10
LONGEST_NAME = 60
# One that has not started by then is cancelled, or it would hold one of the server's places for ever.
SIGNUP_DAYS = 90


async def create(
    matches: MatchService,
    server_id: int,
    channel_id: int,
    organiser: Participant,
    name: str,
    settings: Settings,
    starts_at: float | None = None,
) -> Tournament:
    """With `starts_at` it starts by itself. Its message is owed, so the sender posts it."""
    now, name, settings = matches.clock(), one_line(name), checked(settings)
    if not name or len(name) > LONGEST_NAME:
        raise UserError(f"An event's name has 1 to {LONGEST_NAME} characters. Choose another.")
    if starts_at is not None and not now < starts_at <= now + SIGNUP_DAYS * DAY:
        raise UserError(f"The start must be in the next {SIGNUP_DAYS} days. Leave it out to start the event yourself.")
    async with matches.database.writing() as connection:
        others = await rows.open_in(connection, server_id)
        if len(others) >= MOST_OPEN:
            raise UserError(f"A server can have {MOST_OPEN} open events. One must end, or be cancelled, first.")
        if any((fold(other.name) or other.name) == (fold(name) or name) for other in others):
            raise UserError("An open event on this server already has that name. Choose another.")
        row = Tournament(
            server_id=server_id, channel_id=channel_id, organiser_id=organiser.id, organiser_name=organiser.name,
            name=name, packed_settings=pack(settings), made_at=now, starts_at=starts_at,
            due_at=starts_at or now + SIGNUP_DAYS * DAY,
        )  # fmt: skip
        tournament = await rows.add(connection, row)
        await TournamentTransaction(matches, connection, tournament).log("The event is created.", organiser)
        return tournament
