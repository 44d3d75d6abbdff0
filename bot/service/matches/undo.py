"""Taking back a move. The state is rebuilt from the entries that stand, so nothing is rerolled or half restored."""

from bot.engine import OTHER, Seat, reveals
from bot.engine.actions import Apply, CallTime, Contest, Decline
from bot.errors import UserError
from bot.service.matches import event_duels
from bot.service.matches.claims import refuses
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.match_view import MatchView
from bot.service.matches.transaction import Change, MatchTransaction
from bot.service.threads import in_thread
from bot.store.matches import entries
from bot.store.matches.outbox import Post
from bot.store.matches.rows import BOT, Participant

# The ids of the buttons that answer a request; the Discord layer listens for the same.
ANSWER_ID = "match:undo-answer:{match}:{version}:{answer}"


async def ask(matches: MatchService, requester: Requester, version: int | None) -> MatchView:
    """Undoes the requester's last move if that is free, and otherwise asks for consent. `version` is a button's."""
    async with matches.change(requester) as tx:
        if version is not None:
            tx.expect(version)
        first = await _last_move(tx, tx.seat)
        why = await _why_not_free(tx, tx.seat, first)
        if why and tx.match.player(OTHER[tx.seat]).id != BOT:
            await _ask_consent(tx, first, why)
            return await tx.view("That undo needs consent, so I have asked for it.")
        await back_to(tx, first, f"{{{tx.seat}}} takes back their last move.", "undo")
        return await tx.view("Your last move is undone.")


async def would_post(matches: MatchService, requester: Requester, version: int | None) -> bool:
    """Whether `ask` would post in the channel."""
    async with matches.read(requester) as tx:
        if version not in (None, tx.match.version):
            return False
        first = await _last_move(tx, tx.seat)
        return not tx.match.private and (first <= tx.match.posted or bool(await _why_not_free(tx, tx.seat, first)))


async def answer(
    matches: MatchService, requester: Requester, version: int, allow: bool, judge: Participant | None
) -> str:
    """Returns why the request no longer stands, or "" if this answered it.

    `judge` is the requester, if they are one. A judge who is playing is only a player.
    """
    async with matches.change(requester) as tx:
        match, viewer = tx.match, tx.viewer
        seat = match.undo_asker
        if version != match.version:
            return "That request has lapsed, as the match has moved on since, so nothing was done."
        if seat is None:
            return "That request has been answered, so nothing was done."
        judge = None if viewer else judge
        if not judge and (viewer is None or (viewer == seat and allow)):
            raise UserError(f"Only {match.player(OTHER[seat]).name}, or a judge who is not playing, can answer that.")
        if judge:
            await event_duels.require_not_entered(tx.connection, match.id, judge.id)
        who = f"{{{viewer}}}" if viewer else "A judge"
        if allow:
            first = await _last_move(tx, seat, judge)
            await back_to(tx, first, f"{who} lets {{{seat}}} take back their last move.", "agreed undo", judge)
            tx.announce()
        else:
            tx.set(undo_asker=None)
            answered = "withdraws the request for" if viewer == seat else "refuses"
            await tx.note(f"{who} {answered} the undo.", judge=judge)
        return ""


async def _ask_consent(tx: MatchTransaction, first: int, why: str) -> None:
    seat, match = tx.seat, tx.match
    opponent = match.player(OTHER[seat]).id
    if match.undo_asker:
        asker = "You have" if match.undo_asker == seat else "Your opponent has"
        raise UserError(f"{asker} already asked for an undo. That request lapses with the next move.")
    tx.set(undo_asker=seat)
    await tx.note(f"{{{seat}}} asks to take back their last move.")
    buttons = tuple(
        (label, ANSWER_ID.format(match=match.id, version=match.version, answer=answer))
        for label, answer in (("Allow the undo", "yes"), ("Refuse", "no"))
    )
    text = f"{{{seat}}} asks to take back their last move. {why}, so {{{OTHER[seat]}}} or a judge must agree."
    moves = [entry for entry in await tx.entries(first) if entry.kind == "move" and not entry.undone]
    await tx.post(Post(text, (opponent,), lines=tuple(entries.lines(moves, None)), buttons=buttons))


async def _last_move(tx: MatchTransaction, seat: Seat, judge: Participant | None = None) -> int:
    match = tx.match
    if match.status == "over":
        raise UserError("The duel is over, so nothing can be undone.")
    if match.frozen and not judge:
        raise UserError(match.frozen)
    number = await entries.last_move(tx.connection, match.id, seat)
    if number is None:
        raise UserError("You have no move to take back.")
    await _require_after_time_was_called(tx, number)
    return number


async def _require_after_time_was_called(tx: MatchTransaction, first: int) -> None:
    later = await tx.entries(first) if tx.state.end_game else []
    if any(isinstance(action, CallTime) for entry in later for action in entry.actions):
        raise UserError(
            "Time has been called, and neither that nor a move before it can be taken back."
            " A judge can still use `/judge correct`."
        )


async def _why_not_free(tx: MatchTransaction, seat: Seat, first: int) -> str | None:
    # Moves that were undone count too: what they showed is not forgotten.
    moves = [entry for entry in await tx.entries(first) if entry.kind == "move"]
    if any(entry.seat != seat for entry in moves):
        return "Play has gone on since then"
    if any(reveals(entry.events) for entry in moves):
        return "Cards were drawn or seen, or a die was rolled"
    # Made and unmade freely, these would get round the limits on interrupting and on time.
    if isinstance(action := moves[0].actions[0], Apply | Contest | Decline):
        before = await in_thread(entries.state_after, (await tx.entries())[: first - 1])
        if refuses(before, action):
            return "It was a refusal"
        if before.to_move != seat:
            return "It was made out of turn"
    return None


async def back_to(
    tx: MatchTransaction, first: int, text: str, change: Change, judge: Participant | None = None
) -> None:
    """Takes back every move from that entry on, and says so in the log."""
    await _require_after_time_was_called(tx, first)
    await entries.take_back(tx.connection, tx.match.id, first)
    await tx.note(text, judge=judge)
    if first <= tx.match.posted:
        tx.announce()
    await tx.become(await in_thread(entries.state_after, await tx.entries()), change)
