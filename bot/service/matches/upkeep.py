"""Keeping a match going when its surroundings change, and ending one early."""

from bot.engine import OTHER
from bot.engine.actions import Concede
from bot.errors import UserError
from bot.service.matches.match_service import MatchService, Requester, find
from bot.service.matches.transaction import MatchTransaction
from bot.store import judge_calls
from bot.store.connection import Connection
from bot.store.matches import outbox, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.rows import Match, Player, Stored


def own_match(connection: Connection, asker: Requester) -> Stored:
    """A player reaches their own match by its number from anywhere, as they may have left its server."""
    found = rows.by_id(connection, asker.match_id) if asker.match_id is not None else None
    if found and found.match.status != "offered" and found.match.seat_of(asker.user_id):
        return found
    return find(connection, asker)


async def to_concede(hall: MatchService, asker: Requester) -> Match:
    def read(connection: Connection) -> Match:
        sitting = MatchTransaction(connection, own_match(connection, asker), 0, asker.user_id)
        _require_playing(sitting)
        return sitting.match

    return await hall.database.read(read)


async def concede(hall: MatchService, asker: Requester) -> None:
    def work(sitting: MatchTransaction) -> None:
        _require_playing(sitting)
        try:
            sitting.play(Concede(sitting.seat))
        except Unreadable:
            # With no state there is no result to record, but the channel and the players are freed.
            sitting.set(status="over", waiting_on=None)

    await hall.change_found(lambda connection: own_match(connection, asker), work, asker.user_id)


def opponent_left(sitting: MatchTransaction) -> None:
    """The caller has seen that the asker's opponent is no longer a member of the server."""
    _require_playing(sitting)
    gone = OTHER[sitting.seat]
    sitting.note(f"{{{gone}}} has left the server, which counts as conceding.")
    sitting.play(Concede(gone))


async def move_here(hall: MatchService, asker: Requester, judge: Player | None) -> Match:
    """Moves a match of the asker's server to the asker's channel. Returns the match as it was."""

    def locate(connection: Connection) -> Stored:
        found = rows.by_id(connection, asker.match_id or 0)
        usable = found and found.match.status == "playing" and not found.match.private
        if not (found and usable and found.match.server_id == asker.server_id):
            raise UserError("No match with that number is under way on this server. `/matches` lists yours.")
        if not (found.match.seat_of(asker.user_id) or judge):
            raise UserError("Only its players or a judge can move a match.")
        called = judge_calls.load(connection, found.match.id).caller
        if called and found.match.seat_of(asker.user_id) and not found.match.trouble:
            raise UserError("A judge has been called to this match, so only a judge can move it until the call ends.")
        if here := rows.playing_in(connection, asker.channel_id):
            same = here.match.id == found.match.id
            raise UserError("That match is already here." if same else "This channel has a match. Use another one.")
        return found

    def work(sitting: MatchTransaction) -> Match:
        before, seat = sitting.match, sitting.viewer
        sitting.note(f"{f'{{{seat}}}' if seat else 'A judge'} moves the match here.", judge=None if seat else judge)
        sitting.drop_old_posts()
        sitting.set(channel_id=asker.channel_id, offered_in=asker.channel_id, message_id=None)
        # Nobody earns time by moving a match that was in reach on their own move.
        if before.trouble or before.waiting_on != asker.user_id:
            sitting.back_in_reach()
        sitting.announce(ping=True)
        return before

    return await hall.change_found(locate, work, asker.user_id)


def post_again(sitting: MatchTransaction, lost: int | None) -> None:
    """For a board that was deleted. Two players may notice at once."""
    if sitting.match.message_id == lost and not outbox.owed(sitting.connection, sitting.match.id):
        sitting.set(message_id=None)
        sitting.announce()


def _require_playing(sitting: MatchTransaction) -> None:
    if sitting.seat and sitting.match.status != "playing":
        raise UserError("That duel is already over.")
