"""What every act shares: who does it, what it would do, and putting it on record."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.errors import UserError
from bot.service.tournaments.transaction import TournamentTransaction
from bot.store.matches.rows import Participant
from bot.store.tournaments import marks, pairings
from bot.store.tournaments.records import Entrant, Pairing

ASK_ANOTHER = "Ask a judge or a server manager who is not in the event."


class Organiser(NamedTuple):
    user: Participant
    judge: bool  # one of the server's judges or managers, who may run any of its events


class Proposal(NamedTuple):
    """Texts have `{7}` for entrant 7. `carry_out` writes in the transaction that the proposal was made in."""

    question: str
    follows: list[str]
    carry_out: Callable[[str], Awaitable[None]]  # takes the reason


async def own_entry(tx: TournamentTransaction, by: Organiser) -> Entrant | None:
    """Once play has begun, their entry even if they are out: they could rejoin, or be brought back by a correction."""
    return await tx.entrant_of(by.user.id) if tx.tournament.status != "signup" else None


async def require_not_playing(tx: TournamentTransaction, by: Organiser, what: str) -> None:
    """Any result bears on every player's standing, so it is not enough that the match is somebody else's."""
    if await own_entry(tx, by):
        raise UserError(f"You are a player in this event, so you cannot {what}. {ASK_ANOTHER}")
    if tx.tournament.status != "signup" and await marks.has_played(tx.connection, tx.tournament.id, by.user.id):
        raise UserError(f"You were in this event before you deleted your data, so you cannot {what}. {ASK_ANOTHER}")


def require_running(tx: TournamentTransaction) -> None:
    tx.require_open()
    if tx.tournament.status == "signup":
        raise UserError("That event has not started, so nothing was done. `/event start` starts it.")


async def pairing_numbered(tx: TournamentTransaction, pairing_id: int) -> Pairing:
    found = await pairings.by_id(tx.connection, pairing_id)
    if found is None or found.tournament_id != tx.tournament.id:
        raise UserError("That pairing has been replaced, so nothing was done. `/event standings` shows the new ones.")
    return found


async def publish(tx: TournamentTransaction, by: Organiser, text: str, reason: str, ping: tuple[int, ...] = ()) -> None:
    """The name and the reason are only in the log, from which a deletion can take them."""
    await tx.log(text, by.user, reason)
    who = "the organiser" if by.user.id == tx.tournament.organiser_id else "a judge"
    await tx.announce(f"{{event}}: {text} This was done by {who}: see `/event log`.", ping)
    tx.changed = True


def versus(a: int, b: int | None) -> str:
    return f"{{{a}}}'s bye" if b is None else f"{{{a}}} v {{{b}}}"
