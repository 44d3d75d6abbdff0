"""Exporting and deleting what tournaments hold about a user or a server."""

import json
from contextlib import suppress
from datetime import UTC, datetime

from bot.store.connection import Connection
from bot.store.matches.encoding import Unreadable
from bot.store.matches.rows import DELETED
from bot.store.personal_data import PersonalData
from bot.store.tournaments import entrants, marks, pairings, rows
from bot.store.tournaments.records import Entrant, LogEntry, Tournament


async def _export_user(connection: Connection, user_id: int) -> object:
    return {
        "entered": [await _export_entry(connection, one) for one in await entrants.of_user(connection, user_id)],
        "organised": [_about(one) for one in await rows.organised_by(connection, user_id)],
        "done_as_organiser": [_logged(one) for one in await rows.logged_by(connection, user_id)],
        "recognised_after_deletion": [
            {"event": one.tournament_id, "as": "player" if one.played else "judge"}
            for one in await marks.of_user(connection, user_id)
        ],
    }


async def _export_entry(connection: Connection, entrant: Entrant) -> dict[str, object]:
    """Other players appear only by their numbers, and never with their decks."""
    tournament, number, entered = await rows.by_id(connection, entrant.tournament_id), entrant.number, None
    assert tournament
    with suppress(Unreadable):
        entered = await entrants.load_deck(connection, entrant)
    own = [one for one in await pairings.of_tournament(connection, tournament.id) if number in one.players]
    return {
        **_about(tournament),
        "entrant": number,
        "entered_as": entrant.name,
        "entry": entrant.status,
        "deck": json.loads(entered.listed or "null") if entered else None,
        "added_to_seed": entered.words if entered else "",
        "pairings": [{"round": one.round, "entrants": one.players, "result_for_first": one.result} for one in own],
        "log": [_logged(one) for one in await rows.log_of(connection, tournament.id) if f"{{{number}}}" in one.text],
    }


def _about(tournament: Tournament) -> dict[str, object]:
    return {
        "event": tournament.id,
        "name": tournament.name,
        "server_id": str(tournament.server_id),
        "status": tournament.status,
    }


def _logged(entry: LogEntry) -> dict[str, object]:
    made = datetime.fromtimestamp(int(entry.made_at), UTC).isoformat()
    return {"event": entry.tournament_id, "made": made, "text": entry.text, "reason": entry.reason}


async def _forget_user(connection: Connection, user_id: int) -> None:
    """Their results stay, under no name, as the others' tie-breaks rest on them. `advance` forfeits their match."""
    for entrant in await entrants.of_user(connection, user_id):
        tournament = await rows.by_id(connection, entrant.tournament_id)
        assert tournament
        statement = "UPDATE tournament_log SET reason = '' WHERE tournament_id = ? AND instr(text, ?)"
        await connection.execute(statement, (tournament.id, f"{{{entrant.number}}}"))
        await rows.touch(connection, tournament.id, 0)
        if not (tournament.round and entrant.joined):
            await entrants.delete(connection, entrant)
            continue
        await entrants.delete_deck(connection, entrant)
        await entrants.update(connection, entrant, user_id=DELETED, name=f"Deleted player {entrant.number}")
        if tournament.is_open and entrant.status == "entered":
            await entrants.update(connection, entrant, status="dropped", dropped=tournament.round, asked_at=None)
    for tournament in await rows.organised_by(connection, user_id):
        await rows.update(connection, tournament, organiser_id=DELETED, organiser_name="Deleted user")
        await rows.touch(connection, tournament.id, 0)


PERSONAL_DATA = PersonalData(
    name="events",
    tables=(
        "tournaments", "tournament_entrants", "tournament_decks", "tournament_pairings", "tournament_duels",
        "tournament_log", "tournament_outbox", "tournament_marks",
    ),
    export_user=_export_user,
    forget_user=(
        _forget_user,
        f"UPDATE tournament_log SET user_id = {DELETED}, user_name = 'Deleted user', reason = '' WHERE user_id = ?",
    ),
    forget_server=("DELETE FROM tournaments WHERE server_id = ?",),
)  # fmt: skip
