"""Exporting and deleting what matches hold about a user or a server."""

import asyncio
from datetime import UTC, datetime

from bot.engine import OTHER
from bot.errors import UserError
from bot.store import judge_calls
from bot.store.connection import Connection
from bot.store.matches import entries, outbox, rows, verdicts
from bot.store.matches.encoding import Unreadable
from bot.store.matches.entries import LogLine
from bot.store.matches.rows import BOT, DELETED, Match
from bot.store.matches.verdicts import StoredVerdict
from bot.store.personal_data import PersonalData

_NOBODY = "Deleted player"


async def _export_user(connection: Connection, user_id: int) -> object:
    matches = await rows.open_matches(connection, user_id) + await rows.finished_matches(connection, user_id)
    return {
        "text_only": (await rows.text_only(connection, None, user_id))[1],
        "matches": [await _export_match(connection, match, user_id) for match in matches],
        "verdicts": [await _export_verdict(connection, one) for one in await verdicts.of_judge(connection, user_id)],
    }


async def _export_verdict(connection: Connection, verdict: StoredVerdict) -> dict[str, object]:
    logged = entries.lines((await entries.since(connection, verdict.match_id, verdict.number))[:1], None)
    return {
        "match": verdict.match_id,
        "log": _with_seats(logged),
        "offered_as_house_ruling": {"title": verdict.title, "text": verdict.text} if verdict.title else None,
    }


def _with_seats(log: list[LogLine]) -> list[str]:
    return [line.marked_text.replace("{A}", "A").replace("{B}", "B") for line in log]


async def _export_match(connection: Connection, match: Match, user_id: int) -> dict[str, object]:
    """Returns only what the user's seat could read: never the seed or the events."""
    seat = match.seat_of(user_id)
    assert seat
    try:
        deal = await rows.load_deal(connection, match.id)
    except Unreadable:
        deal = None
    own = slice(0, 1) if seat == "A" else slice(1, 2)
    log = await asyncio.to_thread(entries.lines, await entries.since(connection, match.id), seat)
    call = await judge_calls.load(connection, match.id)
    return {
        "number": match.id,
        "server_id": match.server_id and str(match.server_id),
        "channel_id": str(match.channel_id),
        "status": match.status,
        "made": datetime.fromtimestamp(int(match.made_at), UTC).isoformat(),
        "seat": seat,
        "names": match.names,
        "winner": match.winner,
        "deck": [card.name for deck in deal.decks[own] for card in deck.pregame + deck.cards] if deal else [],
        "added_to_seed": "".join(deal.words[own]) if deal else "",
        "log": _with_seats(log),
        "friendly": bool(match.friendly),
        "note": match.note_of(seat),
        "question_for_a_judge": call.question if call.caller == seat else "",
    }


async def _forget_user(connection: Connection, user_id: int) -> None:
    """A finished match stays for the opponent, without the user's id, name, deck list, phrase, note or questions."""
    unfinished = await rows.open_matches(connection, user_id)
    if live := [str(match.id) for match in unfinished if match.status == "playing" and not match.private]:
        raise UserError(
            f"Nothing was deleted, as an opponent is waiting in match {', '.join(live)}."
            " Finish it, or use `/match concede` with its number (that works anywhere), and try again."
        )
    for match in unfinished + await rows.finished_matches(connection, user_id):
        seat = match.seat_of(user_id)
        assert seat
        if match.status != "over" or match.player(OTHER[seat]).id in (BOT, DELETED):
            await rows.delete(connection, match.id)
            continue
        side = seat.lower()
        erased = {f"{side}_id": DELETED, f"{side}_name": _NOBODY, f"{side}_note": "", "shared_by": ""}
        await rows.update(connection, match.id, erased)
        await judge_calls.delete(connection, match.id)  # one outlives a damaged match
        await verdicts.erase_in_match(connection, match.id)
        await connection.execute("DELETE FROM match_deals WHERE match_id = ?", (match.id,))
        await outbox.clear(connection, match.id)
    await verdicts.erase_by_judge(connection, user_id)
    statement = "UPDATE match_entries SET judge_id = NULL, judge_name = '[deleted]' WHERE judge_id = ?"
    await connection.execute(statement, (user_id,))
    await rows.set_text_only(connection, user_id, False)


PERSONAL_DATA = PersonalData(
    name="matches",
    tables=(
        "matches", "match_deals", "match_entries", "match_outbox", "match_verdicts", "judge_calls", "text_only_players",
    ),
    export_user=_export_user,
    forget_user=(_forget_user,),
    forget_server=("DELETE FROM matches WHERE server_id = ?",),
)  # fmt: skip
