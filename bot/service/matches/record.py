"""Looking back: the log, the replay and the export. All are filtered by seat until both players open the record."""

from typing import NamedTuple

from bot.engine import OTHER, SEATS, Seat, State, View, evolve, restore, view
from bot.errors import UserError
from bot.service.matches import proof, seat_export
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.service.matches.seen import seen_by
from bot.service.matches.transaction import MatchTransaction
from bot.service.threads import in_thread
from bot.store.matches import entries, rows, verdicts
from bot.store.matches.entries import LogLine, MatchEntry
from bot.store.matches.outbox import Post
from bot.store.matches.rows import BOT, DELETED, Match

SHARE_ID = "match:share:{match}"


class Frame(NamedTuple):
    """The match at a moment when the move passed from one player to the other."""

    match: Match
    step: int
    steps: int
    view: View
    hands: list[View]  # of the seats whose hands the requester may see
    lines: list[LogLine]
    text_only: bool


class MatchExport(NamedTuple):
    match: Match
    whole: bool  # with every move and the proof of the shuffle
    text: str


def is_open(match: Match) -> bool:
    """Whether the duel is over and both players have agreed to show the seed, which gives away every hand."""
    return match.status == "over" and all(s in match.shared_by or match.player(s).id == BOT for s in SEATS)


async def log(matches: MatchService, requester: Requester) -> tuple[Match, list[LogLine]]:
    async with matches.read(requester) as tx:
        history = await tx.entries()
    return tx.match, await in_thread(entries.lines, history, tx.viewer)


async def needs_confirming(matches: MatchService, requester: Requester) -> bool:
    """Whether to ask before `share`: the match is public, and the requester has not yet agreed."""
    async with matches.read(requester) as tx:
        return not (_has_agreed(tx) or tx.match.private)


async def share(matches: MatchService, requester: Requester) -> bool:
    """Records that the requester agrees to open the record. Returns whether it is now open."""
    async with matches.change(requester) as tx:
        seat, match = tx.seat, tx.match
        if _has_agreed(tx):
            return is_open(match)
        tx.set(shared_by=match.shared_by + seat)
        await tx.note(f"{{{seat}}} agrees to open the record.")
        if not is_open(tx.match):
            text = f"{{{seat}}} would like to open the record: both decks, every hand, and the proof of the shuffle."
            button = "Open the record", SHARE_ID.format(match=match.id)
            await tx.post(Post(text, (match.player(OTHER[seat]).id,), buttons=(button,)))
        elif not match.private:
            await tx.post(Post(f"The record of match {match.id} is open. `/match export` gives all of it."))
        return is_open(tx.match)


async def export(matches: MatchService, requester: Requester) -> MatchExport:
    """Returns the whole match if its record is open and its deal is stored, and else what the requester has seen."""
    async with matches.read(requester) as tx:
        match, history = tx.match, await tx.entries()
        deal = await rows.load_deal(tx.connection, match.id) if is_open(match) else None
        judged = await verdicts.numbers(tx.connection, match.id)
    if deal is None:
        lines = await in_thread(entries.lines, history, tx.viewer)
        seen = await in_thread(seen_by, history, tx.viewer)
        return MatchExport(match, False, seat_export.write(match, tx.state, tx.viewer, lines, seen))
    actions = (action for entry in history if not entry.undone for action in entry.actions)
    given = [line.text for line in entries.lines((entry for entry in history if entry.number in judged), None)]
    return MatchExport(match, True, await in_thread(proof.write, match, deal, actions, given))


async def frame(matches: MatchService, requester: Requester, step: int) -> Frame:
    """Steps count from 1; one past the end gives the last. Moves that were undone are left out."""
    async with matches.read(requester) as tx:
        standing = [entry for entry in await tx.entries() if not entry.undone]
        text_only = any(await rows.text_only(tx.connection, tx.match.server_id, tx.user_id))
    return await in_thread(_frame, tx.match, tx.viewer, standing, step, text_only)


def _frame(match: Match, viewer: Seat | None, standing: list[MatchEntry], step: int, text_only: bool) -> Frame:
    state = restore(standing[0].events)
    stops: list[tuple[State, list[MatchEntry]]] = [(state, standing[:1])]
    passed: list[MatchEntry] = []
    for entry in standing[1:]:
        for event in entry.events:
            state = evolve(state, event)
        passed.append(entry)
        if state.to_move != stops[-1][0].to_move or (entry is standing[-1] and state is not stops[-1][0]):
            stops.append((state, passed))
            passed = []
    step = max(1, min(step, len(stops)))
    state, passed = stops[step - 1]
    seats: tuple[Seat, ...] = SEATS if is_open(match) else (viewer,) if viewer else ()
    hands = [view(state, seat) for seat in seats]
    return Frame(match, step, len(stops), view(state, viewer), hands, entries.lines(passed, viewer), text_only)


def _has_agreed(tx: MatchTransaction) -> bool:
    """Whether the requester has agreed to open the record. Raises UserError if they cannot."""
    seat, match = tx.seat, tx.match
    if match.status != "over":
        raise UserError("The record can be opened once the duel is over.")
    if match.player(OTHER[seat]).id == DELETED:
        raise UserError("Your opponent has deleted their data, so the record stays closed. Your own log is still here.")
    return seat in match.shared_by
