"""Looking back: the log, the replay and the export. All are filtered by seat until both players open the record."""

from typing import NamedTuple

from bot.engine import OTHER, SEATS, Seat, State, View, evolve, restore, view
from bot.errors import UserError
from bot.service.matches import proof, seat_export
from bot.service.matches.transaction import MatchTransaction
from bot.store.matches import entries, rows
from bot.store.matches.entries import Entry, Line
from bot.store.matches.outbox import Post
from bot.store.matches.rows import BOT, DELETED, Match

SHARE_ID = "match:share:{match}"


class Frame(NamedTuple):
    """The match at a moment when the move passed from one player to the other."""

    match: Match
    step: int
    steps: int
    view: View
    hands: list[View]  # of the seats whose hands the asker may see
    lines: list[Line]
    text_only: bool


def is_open(match: Match) -> bool:
    """The seed gives away every hand and both decks, so it takes the end of the duel and both players' consent."""
    return match.status == "over" and all(s in match.shared_by or match.player(s).id == BOT for s in SEATS)


def log(sitting: MatchTransaction) -> tuple[Match, list[Line]]:
    return sitting.match, entries.lines(sitting.entries(), sitting.viewer)


def agreed(sitting: MatchTransaction) -> bool:
    """Whether the asker has agreed to open the record. Raises UserError if they cannot."""
    seat, match = sitting.seat, sitting.match
    if match.status != "over":
        raise UserError("The record can be opened once the duel is over.")
    if match.player(OTHER[seat]).id == DELETED:
        raise UserError("Your opponent has deleted their data, so the record stays closed. Your own log is still here.")
    return seat in match.shared_by


def share(sitting: MatchTransaction) -> bool:
    """The asker agrees to open the record. True if it is now open."""
    seat, match = sitting.seat, sitting.match
    opponent = match.player(OTHER[seat]).id
    if not agreed(sitting):
        sitting.set(shared_by=match.shared_by + seat)
        sitting.note(f"{{{seat}}} agrees to open the record.")
        if not is_open(sitting.match):
            text = f"{{{seat}}} would like to open the record: both decks, every hand, and the proof of the shuffle."
            sitting.post(Post(text, (opponent,), buttons=(("Open the record", SHARE_ID.format(match=match.id)),)))
        elif not match.private:
            sitting.post(Post(f"The record of match {match.id} is open. `/match export` gives all of it."))
    return is_open(sitting.match)


def export(sitting: MatchTransaction) -> str | None:
    """The whole match in duel notation; None while the record is closed, or if its deal is not stored."""
    match = sitting.match
    deal = rows.load_deal(sitting.connection, match.id) if is_open(match) else None
    if deal is None:
        return None
    actions = (action for entry in sitting.entries() if not entry.undone for action in entry.actions)
    return proof.write(match, deal, actions)


def export_known(sitting: MatchTransaction) -> str:
    return seat_export.write(sitting.match, sitting.state, sitting.viewer, log(sitting)[1])


def frame(sitting: MatchTransaction, step: int) -> Frame:
    """Steps count from 1; one past the end gives the last. Moves that were undone are left out."""
    standing = [entry for entry in sitting.entries() if not entry.undone]
    state = restore(standing[0].events)
    stops: list[tuple[State, list[Entry]]] = [(state, standing[:1])]
    passed: list[Entry] = []
    for entry in standing[1:]:
        for event in entry.events:
            state = evolve(state, event)
        passed.append(entry)
        if state.to_move != stops[-1][0].to_move or (entry is standing[-1] and state is not stops[-1][0]):
            stops.append((state, passed))
            passed = []
    step = max(1, min(step, len(stops)))
    (state, told), match, viewer = stops[step - 1], sitting.match, sitting.viewer
    seats: tuple[Seat, ...] = SEATS if is_open(match) else (viewer,) if viewer else ()
    text_only = any(rows.text_only(sitting.connection, match.server_id, sitting.user_id))
    hands = [view(state, seat) for seat in seats]
    return Frame(match, step, len(stops), view(state, viewer), hands, entries.lines(told, viewer), text_only)
