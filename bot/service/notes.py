"""A player's private note on a match. It is no entry, so writing it changes nothing that anybody else receives."""

from typing import NamedTuple

from bot.engine import Seat
from bot.errors import UserError
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.store.matches.rows import Match
from bot.text import normalize, without_controls

LONGEST_NOTE = 300


class Note(NamedTuple):
    match_id: int
    text: str


async def read(matches: MatchService, requester: Requester) -> Note:
    match = await matches.match(requester)
    return Note(match.id, match.note_of(_seat(match, requester)))


async def write(matches: MatchService, requester: Requester, typed: str) -> MatchView:
    """Replaces the requester's note, whoever is to move and even once the match is over. No text deletes it."""
    lines = (" ".join(line.split()) for line in without_controls(normalize(typed)).split("\n"))
    text = "\n".join(filter(None, lines))
    if len(text) > LONGEST_NOTE:
        raise UserError(f"A note can have {LONGEST_NOTE} characters, and that has {len(text)}. Shorten it.")
    async with matches.change(requester) as tx:
        seat = _seat(tx.match, requester)
        deleted = "Your note is deleted." if tx.match.note_of(seat) else "You wrote nothing, so no note is saved."
        tx.set(**{f"{seat.lower()}_note": text})
        return await tx.view("Your note is saved. Only you can see it." if text else deleted)


def _seat(match: Match, requester: Requester) -> Seat:
    if seat := match.seat_of(requester.user_id):
        return seat
    raise UserError("You are not playing in this match, so you have no note on it. `/matches` lists yours.")
