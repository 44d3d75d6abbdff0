"""Keeping a match going when its surroundings change, and ending one early."""

from bot.engine import OTHER
from bot.engine.actions import Concede
from bot.errors import UserError
from bot.service.matches import event_duels
from bot.service.matches.finding import Requester, find
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import MatchTransaction
from bot.store import judge_calls
from bot.store.connection import Connection
from bot.store.matches import outbox, rows
from bot.store.matches.encoding import Unreadable
from bot.store.matches.rows import Match, Participant, StoredMatch


async def _own_match(connection: Connection, requester: Requester) -> StoredMatch:
    """A player reaches their own match by its number from anywhere, as they may have left its server."""
    found = await rows.by_id(connection, requester.match_id) if requester.match_id is not None else None
    if found and found.match.status != "offered" and found.match.seat_of(requester.user_id):
        return found
    return await find(connection, requester)


async def to_concede(matches: MatchService, requester: Requester) -> tuple[Match, int | None]:
    """Returns the match that `concede` would end, and its place if it is one duel of a best of three."""
    async with matches.read(requester, _own_match) as tx:
        _require_playing(tx)
        return tx.match, await event_duels.place_in_best_of_three(tx.connection, tx.match.id)


async def concede(matches: MatchService, requester: Requester) -> None:
    async with matches.change(requester, _own_match) as tx:
        _require_playing(tx)
        try:
            await tx.play(Concede(tx.seat))
        except Unreadable:
            # With no state there is no result to record, but the channel and the players are freed.
            tx.set(status="over", waiting_on=None)


async def opponent_left(matches: MatchService, requester: Requester) -> MatchView:
    """Wins the match for the requester. The caller has checked that their opponent has left the server."""
    async with matches.change(requester) as tx:
        _require_playing(tx)
        gone = OTHER[tx.seat]
        await tx.note(f"{{{gone}}} has left the server, which counts as conceding.")
        await tx.play(Concede(gone))
        return await tx.view()


async def move_here(matches: MatchService, requester: Requester, judge: Participant | None) -> Match:
    """Moves a match of the requester's server to the requester's channel. Returns the match as it was."""

    async def locate(connection: Connection, requester: Requester) -> StoredMatch:
        found = await rows.by_id(connection, requester.match_id or 0)
        usable = found and found.match.status == "playing" and not found.match.private
        if not (found and usable and found.match.server_id == requester.server_id):
            raise UserError("No match with that number is under way on this server. `/matches` lists yours.")
        if not (found.match.seat_of(requester.user_id) or judge):
            raise UserError("Only its players or a judge can move a match.")
        in_event = await event_duels.is_event_duel(connection, found.match.id)
        if in_event and found.match.seat_of(requester.user_id):
            # Or a player could take it where their opponent cannot follow, and win at the round's deadline.
            raise UserError(
                "An event's match stays in its thread, and I open another if that is lost. A judge can move it."
            )
        await event_duels.require_not_entered(connection, found.match.id, requester.user_id)
        if not in_event:
            await event_duels.require_not_kept(connection, requester.channel_id)
        called = (await judge_calls.load(connection, found.match.id)).caller
        if called and found.match.seat_of(requester.user_id) and not found.match.trouble:
            raise UserError("A judge has been called to this match, so only a judge can move it until the call ends.")
        if here := await rows.playing_in(connection, requester.channel_id):
            same = here.match.id == found.match.id
            raise UserError("That match is already here." if same else "This channel has a match. Use another one.")
        return found

    async with matches.change(requester, locate) as tx:
        before, seat = tx.match, tx.viewer
        await tx.note(f"{f'{{{seat}}}' if seat else 'A judge'} moves the match here.", judge=None if seat else judge)
        await tx.drop_old_posts()
        tx.set(channel_id=requester.channel_id, offered_in=requester.channel_id, message_id=None)
        await tx.back_in_reach()
        tx.announce(ping=True)
        return before


async def post_again(matches: MatchService, match_id: int, lost: int | None) -> None:
    """Posts the board again, as its message `lost` was deleted. Two players may notice at once."""
    async with matches.change(match_id) as tx:
        if tx.match.message_id == lost and not await outbox.queued(tx.connection, tx.match.id):
            tx.set(message_id=None)
            tx.announce()


def _require_playing(tx: MatchTransaction) -> None:
    if tx.seat and tx.match.status != "playing":
        raise UserError("That duel is already over.")
