"""Taking back a move. The state is rebuilt from the entries that stand, so nothing is rerolled or half restored."""

from bot.engine import OTHER, Seat, reveals
from bot.errors import UserError
from bot.service.matches.transaction import MatchTransaction
from bot.store.matches import entries
from bot.store.matches.outbox import Post
from bot.store.matches.rows import BOT, Player

# The ids of the buttons that answer a request; the Discord layer listens for the same.
ANSWER_ID = "match:undo-answer:{match}:{version}:{answer}"


def ask(sitting: MatchTransaction) -> bool:
    """Undoes the asker's last move if that is free, and otherwise asks for consent. True if it is undone."""
    seat, match = sitting.seat, sitting.match
    first = _last_move(sitting, seat)
    why = _why_not_free(sitting, seat, first)
    opponent = match.player(OTHER[seat]).id
    if why is None or opponent == BOT:
        back_to(sitting, first, f"{{{seat}}} takes back their last move.")
        return True
    if match.undo_asker:
        asker = "You have" if match.undo_asker == seat else "Your opponent has"
        raise UserError(f"{asker} already asked for an undo. That request lapses with the next move.")
    sitting.set(undo_asker=seat)
    sitting.note(f"{{{seat}}} asks to take back their last move.")
    buttons = tuple(
        (label, ANSWER_ID.format(match=match.id, version=match.version, answer=answer))
        for label, answer in (("Allow the undo", "yes"), ("Refuse", "no"))
    )
    text = f"{{{seat}}} asks to take back their last move. {why}, so {{{OTHER[seat]}}} or a judge must agree."
    moves = [entry for entry in sitting.entries(first) if entry.kind == "move" and not entry.undone]
    sitting.post(Post(text, (opponent,), lines=tuple(entries.lines(moves, None)), buttons=buttons))
    return False


def disturbs(sitting: MatchTransaction) -> bool:
    """Whether asking now would post in the channel."""
    seat = sitting.seat
    first = _last_move(sitting, seat)
    return not sitting.match.private and (first <= sitting.match.posted or bool(_why_not_free(sitting, seat, first)))


def answer(sitting: MatchTransaction, version: int, allow: bool, judge: Player | None) -> None:
    """`judge` is the asker, if they are one. A judge who is playing is only a player."""
    match, viewer = sitting.match, sitting.viewer
    seat = match.undo_asker
    if seat is None or version != match.version:
        raise UserError("That request has been answered or has lapsed, so nothing was done.")
    judge = None if viewer else judge
    if not judge and (viewer is None or (viewer == seat and allow)):
        raise UserError(f"Only {match.player(OTHER[seat]).name}, or a judge who is not playing, can answer that.")
    who = f"{{{viewer}}}" if viewer else "A judge"
    if allow:
        back_to(sitting, _last_move(sitting, seat, judge), f"{who} lets {{{seat}}} take back their last move.", judge)
        sitting.announce()
    else:
        sitting.set(undo_asker=None)
        sitting.note(f"{who} {'withdraws the request for' if viewer == seat else 'refuses'} the undo.", judge=judge)


def _last_move(sitting: MatchTransaction, seat: Seat, judge: Player | None = None) -> int:
    match = sitting.match
    if match.status == "over":
        raise UserError("The duel is over, so nothing can be undone.")
    if match.frozen and not judge:
        raise UserError(match.frozen)
    number = entries.last_move(sitting.connection, match.id, seat)
    if number is None:
        raise UserError("You have no move to take back.")
    return number


def _why_not_free(sitting: MatchTransaction, seat: Seat, first: int) -> str | None:
    # Moves that were undone count too: what they showed is not forgotten.
    moves = [entry for entry in sitting.entries(first) if entry.kind == "move"]
    if any(entry.seat != seat for entry in moves):
        return "Play has gone on since then"
    return "Cards were drawn or seen, or a die was rolled" if any(reveals(entry.events) for entry in moves) else None


def back_to(sitting: MatchTransaction, first: int, text: str, judge: Player | None = None) -> None:
    """Takes back every move from that entry on, and says so in the log."""
    _ = sitting.state  # loaded before the entries change, as who had to act is read from it
    entries.take_back(sitting.connection, sitting.match.id, first)
    sitting.note(text, judge=judge)
    if first <= sitting.match.posted:
        sitting.announce()
    sitting.become(entries.state_after(sitting.entries()), "undo")
