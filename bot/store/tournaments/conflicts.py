"""Queries that keep a tournament's judging, and its threads, apart from play."""

from bot.store.connection import Connection, first_row
from bot.store.tournaments.records import Tournament


async def thread_in_use(connection: Connection, thread_id: int) -> bool:
    query = (
        "SELECT 1 FROM tournament_pairings JOIN tournaments ON tournaments.id = tournament_id"
        " WHERE thread_id = ? AND result IS NULL AND status = 'running'"
    )
    return await first_row(connection, query, thread_id) is not None


async def has_judged(connection: Connection, tournament: Tournament, user_id: int) -> bool:
    """Whether the user has acted as its organiser since it started, or as a judge in one of its duels."""
    query = (
        "SELECT 1 FROM tournament_log WHERE user_id = ?1 AND tournament_id = ?2 AND made_at > ?3"
        " UNION ALL SELECT 1 FROM match_entries JOIN tournament_duels USING (match_id)"
        " JOIN tournament_pairings AS pairing ON pairing.id = pairing_id WHERE judge_id = ?1 AND tournament_id = ?2"
        " LIMIT 1"
    )
    return await first_row(connection, query, user_id, tournament.id, tournament.starts_at) is not None
