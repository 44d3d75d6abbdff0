"""What is different about a duel of a league or a tournament, so that no match command can stall or steal one."""

from bot.errors import UserError
from bot.store.connection import Connection
from bot.store.tournaments import conflicts, entrants, marks, pairings, rows


async def is_event_duel(connection: Connection, match_id: int) -> bool:
    return await pairings.duel_of_match(connection, match_id) is not None


async def deadline_of(connection: Connection, match_id: int) -> float | None:
    """Returns when time is called, or None for an ordinary duel."""
    pairing = await pairings.of_match(connection, match_id)
    return pairing.deadline if pairing else None


async def place_in_best_of_three(connection: Connection, match_id: int) -> int | None:
    """Returns which duel of its best of three that is, if it is in one."""
    duel = await pairings.duel_of_match(connection, match_id)
    pairing = await pairings.by_id(connection, duel.pairing_id) if duel else None
    tournament = await rows.by_id(connection, pairing.tournament_id) if pairing else None
    return duel.number if duel and tournament and tournament.settings.best_of > 1 else None


async def require_not_entered(connection: Connection, match_id: int, judge_id: int) -> None:
    """A judge who plays in the event could otherwise read a later opponent's deck, or decide a rival's match."""
    pairing = await pairings.of_match(connection, match_id)
    if pairing and (
        await entrants.by_user(connection, pairing.tournament_id, judge_id)
        or await marks.has_played(connection, pairing.tournament_id, judge_id)
    ):
        raise UserError(
            "You are a player in this duel's event, so you cannot judge it. Ask a judge who is not in the event."
        )


async def require_not_kept(connection: Connection, channel_id: int) -> None:
    """Another match in a pairing's thread would keep its next duel from starting."""
    if await conflicts.thread_in_use(connection, channel_id):
        raise UserError("This thread is kept for an event's match until that is decided. Use another channel.")
