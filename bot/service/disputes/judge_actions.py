"""What a judge who is not playing can do to the channel's match. Every act is logged and posted under their name.

The caller has checked that the requester is one of the server's judges.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal, NamedTuple

from bot.engine import OTHER, SEATS, Seat, View, view
from bot.engine.actions import Finish, Uphold
from bot.engine.claims import contestable
from bot.errors import UserError
from bot.service.by_hand.effects import read_application
from bot.service.clocks.pauses import end_pause
from bot.service.disputes import calls, verdicts
from bot.service.matches import event_duels, undo
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.transaction import MatchTransaction
from bot.store import clocks, judge_calls
from bot.store.connection import Connection
from bot.store.matches import entries, rows
from bot.store.matches.outbox import Post
from bot.store.matches.rows import Match, Participant, StoredMatch
from bot.store.matches.verdicts import StoredVerdict
from bot.text import fold

Secret = Literal["hand", "face-down", "endurance"]
SECRETS: dict[Secret, str] = {"hand": "hand", "face-down": "face-down cards", "endurance": "Endurance, in order"}
DRAW = "draw"

_LOGGED = "Your verdict is in the log."


class SecretCards(NamedTuple):
    match: Match
    heading: str
    cards: list[str]


class Ruled(NamedTuple):
    match: Match
    text: str  # what to tell the judge
    verdict: StoredVerdict | None = None  # as the house ruling that they can save


async def public_position(matches: MatchService, requester: Requester) -> tuple[Match, View]:
    async with matches.read(requester, _channel_match) as tx:
        return tx.match, view(tx.state, None)


async def correct(
    matches: MatchService, requester: Requester, judge: Participant, target: str, effect: str, card: str
) -> Ruled:
    async with _judging(matches, requester) as tx:
        public, names, card = view(tx.state, None), tx.match.names, card or "a correction"
        action = read_application(public, names, public.active, target, effect, card)
        if action.effect.who == "opponent":
            # Made from the target's own seat, or the other player would do any looking and choosing.
            action = read_application(public, names, OTHER[public.active], target, effect, card)
        await tx.play(action, judge=judge)
        tx.announce()
        return Ruled(tx.match, "The correction is made. `/judge undo` takes it back.")


async def take_back(matches: MatchService, requester: Requester, judge: Participant) -> Ruled:
    """Undoes the latest move, whoever made it."""
    async with _judging(matches, requester) as tx:
        history = await tx.entries()
        last = next((entry for entry in reversed(history) if entry.kind == "move" and not entry.undone), None)
        if last is None:
            raise UserError("No move has been made, so there is nothing to take back.")
        whose = f"{{{last.seat}}}'s last move" if last.seat else "The last correction"
        began = "".join(f" It began: {line.text}" for line in entries.lines([last], None)[:1] if last.seat)
        await undo.back_to(tx, last.number, f"{whose} is taken back.{began}", "agreed undo", judge)
        tx.announce()
        return Ruled(tx.match, f"{whose} is taken back. Use `/judge undo` again to go further.")


async def uphold(matches: MatchService, requester: Requester, judge: Participant, player: str) -> Ruled:
    """Makes a player's effects by hand and declared cards final, and with them a result that waits."""
    async with _judging(matches, requester) as tx:
        seat = _seat_named(tx.match, player)
        if not contestable(tx.state, seat):
            raise UserError(
                "That player has no effect by hand or declared card that can still be refused."
                " If one has been refused, `/judge undo` brings it back first."
            )
        await tx.play(Uphold(seat), judge=judge)
        tx.announce()
        return Ruled(tx.match, f"What rests on {{{seat}}}'s word now stands.")


async def give_verdict(matches: MatchService, requester: Requester, judge: Participant, verdict: str) -> Ruled:
    """Records a verdict, and leaves the position and any call as they are."""
    async with _judging(matches, requester) as tx:
        recorded = await verdicts.record(tx, judge, verdict)
        called = (await judge_calls.load(tx.connection, tx.match.id)).caller
        still_open = " The call is still open: `/judge resume` closes it." if called else ""
        return Ruled(tx.match, f"{_LOGGED}{still_open}", recorded)


async def end(matches: MatchService, requester: Requester, judge: Participant, winner: str, verdict: str = "") -> Ruled:
    async with _judging(matches, requester) as tx:
        recorded = await verdicts.record(tx, judge, verdict) if verdict else None
        draw = fold(winner) in (DRAW, "a draw")
        await tx.play(Finish("A" if draw else _seat_named(tx.match, winner), "judge", draw), judge=judge)
        return _ruled(tx, "The match is over.", recorded)


async def resume(matches: MatchService, requester: Requester, judge: Participant, verdict: str = "") -> Ruled:
    """Closes the call or, if there is none, ends the pause."""
    async with _judging(matches, requester) as tx:
        call = await judge_calls.load(tx.connection, tx.match.id)
        clock = await clocks.load(tx.connection, tx.match.id)
        recorded = await verdicts.record(tx, judge, verdict) if verdict else None
        if call.caller:
            await calls.close(tx, call, "The call is closed.", judge)
        elif clock and clock.paused:
            await end_pause(tx, clock, "The pause is ended.", judge)
        else:
            instead = " `/judge verdict` records a verdict at any time." if verdict else ""
            raise UserError(f"The match is not frozen, so nothing was done.{instead}")
        if tx.match.frozen:
            return _ruled(tx, "The call is closed, and the players' own pause stands.", recorded)
        return _ruled(tx, "The match goes on.", recorded)


async def look(
    matches: MatchService, requester: Requester, judge: Participant, player: str, secret: Secret
) -> SecretCards:
    """Returns a player's secret cards, but only once the look is logged on disk and its notice is queued."""
    async with _judging(matches, requester) as tx:
        match, state = tx.match, tx.state
        seat = _seat_named(match, player)
        if state.rules.table and secret != "face-down":
            raise UserError("In table mode the players hold the cards, and I know only those declared face down.")
        side = state.player(seat)
        if secret == "endurance":
            cards = [f"{place}) {state.cards[ref].name}" for place, ref in enumerate(side.endurance, 1)]
        elif secret == "hand":
            cards = sorted(state.cards[ref].name for ref in side.hand)
            cards += [f"{state.cards[ref].name} (turned over)" for ref in side.exerted]
        else:
            cards = [state.cards[piece.ref].name for piece in side.in_play if piece.sealed]
            cards += [f"{state.cards[ref].name} (Captured)" for piece in side.in_play for ref in piece.captured]
        heading = f"{{{seat}}}'s {SECRETS[secret]}"
        await tx.note(f"Looks at {heading}.", judge=judge)
        logged = entries.lines(await tx.entries(tx.match.entries), None)
        players = tuple(match.player(each).id for each in SEATS)
        await tx.post(Post("A judge has looked at a secret.", players, lines=tuple(logged)))
        return SecretCards(match, heading, cards)


def _ruled(tx: MatchTransaction, text: str, verdict: StoredVerdict | None) -> Ruled:
    return Ruled(tx.match, f"{text} {_LOGGED}" if verdict else text, verdict)


def _seat_named(match: Match, typed: str) -> Seat:
    """Returns the seat meant by a value of the list, a name or a mention."""
    key = fold(typed)
    by_value = [seat for seat in SEATS if typed.strip(" <@!>") == str(match.player(seat).id)]
    by_name = [seat for seat in SEATS if typed == match.names[seat] or (key and key == fold(match.names[seat]))]
    if len(meant := by_value or by_name) != 1:
        raise UserError(f"Pick a player from the list: {match.a_name} or {match.b_name}.")
    return meant[0]


@asynccontextmanager
async def _judging(matches: MatchService, judge: Requester) -> AsyncIterator[MatchTransaction]:
    async with matches.change(judge, _channel_match) as tx:
        if tx.viewer:
            raise UserError(
                "You are playing in this match, so you cannot judge it. `/setup` can name a judge role for others,"
                " and `/judge withdraw` plays on without a judge."
            )
        await event_duels.require_not_entered(tx.connection, tx.match.id, judge.user_id)
        await calls.note_judge_acted(tx)
        yield tx


async def _channel_match(connection: Connection, requester: Requester) -> StoredMatch:
    """Finds the channel's match, never the judge's own practice duel, which `find` would prefer."""
    found = await rows.playing_in(connection, requester.channel_id)
    if found is None or found.match.server_id != requester.server_id:
        raise UserError("No match is under way in this channel. Use the command where the match is played.")
    return found
