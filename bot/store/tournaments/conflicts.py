"""Queries that keep a tournament's judging, and its threads, apart from play."""

from bot.store.connection import Connection, all_rows, first_row


async def thread_in_use(connection: Connection, thread_id: int) -> bool:
    query = (
        "SELECT 1 FROM tournament_pairings JOIN tournaments ON tournaments.id = tournament_id"
        " WHERE thread_id = ? AND result IS NULL AND status = 'running'"
    )
    return await first_row(connection, query, thread_id) is not None


async def judged_by(connection: Connection, user_id: int) -> set[int]:
    """The tournaments in which the user has acted as an organiser since the start, or as a judge in a duel."""
    query = (
        "SELECT tournament_id FROM tournament_log AS log JOIN tournaments ON tournaments.id = tournament_id"
        " WHERE user_id = ?1 AND status != 'signup' AND log.made_at > starts_at"
        " UNION SELECT tournament_id FROM match_entries JOIN tournament_duels USING (match_id)"
        " JOIN tournament_pairings AS pairing ON pairing.id = pairing_id WHERE judge_id = ?1"
    )
    return {row[0] for row in await all_rows(connection, query, user_id)}
