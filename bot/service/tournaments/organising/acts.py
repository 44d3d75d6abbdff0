"""Describing an organiser's act, and doing it once they confirm that description."""

from hashlib import blake2b
from typing import Literal, NamedTuple

from bot.errors import UserError
from bot.service.matches.match_service import MatchService
from bot.service.tournaments import entering, rounds
from bot.service.tournaments.organising import corrections, extensions, outcomes, proposal, removals, swaps
from bot.service.tournaments.organising.proposal import Organiser, Proposal
from bot.service.tournaments.transaction import TournamentTransaction, change, find
from bot.store.tournaments import rows
from bot.store.tournaments.records import Entrant, Tournament

Kind = Literal["result", "correct", "swap", "extend", "disqualify", "reveal", "cancel"]


class Act(NamedTuple):
    """Small enough for a button. The two numbers are the arguments of the function that `_proposal` calls."""

    kind: Kind
    first: int = 0
    second: int = 0


class Seal(NamedTuple):
    """Ties a confirmation to what was described, with nothing stored."""

    acts: int  # how many entries its organiser had in the log, which each act raises
    digest: str  # of the description


class Described(NamedTuple):
    """`wording.fill` puts the names into its texts."""

    tournament: Tournament
    entrants: list[Entrant]
    question: str
    follows: list[str]
    seal: Seal


def require_organiser(tournament: Tournament, by: Organiser) -> None:
    if not (by.judge or by.user.id == tournament.organiser_id):
        raise UserError("Only the event's organiser, a judge or a server manager can do that. Ask one of them.")


async def describe(matches: MatchService, server_id: int, tournament_id: int, by: Organiser, act: Act) -> Described:
    """Changes nothing. Raises UserError if they may not do it."""
    async with matches.database.reading() as connection:
        tx = TournamentTransaction(matches, connection, await find(connection, server_id, tournament_id))
        require_organiser(tx.tournament, by)
        return await _described(tx, by, act, await _proposal(tx, by, act))


async def confirm(
    matches: MatchService, server_id: int, tournament_id: int, by: Organiser, act: Act, seal: Seal, reason: str = ""
) -> Described | None:
    """Does it and returns None or, if it would no longer do what was described, returns what it would do now."""
    async with change(matches, server_id, tournament_id) as tx:
        require_organiser(tx.tournament, by)
        if seal.acts != await _acts_by(tx, by):
            raise UserError(
                "You have used that button, or done something else to the event since, so it did nothing this time."
                " `/event log` shows what has been done."
            )
        proposed = await _proposal(tx, by, act)
        if (described := await _described(tx, by, act, proposed)).seal != seal:
            return described
        await proposed.carry_out(reason)
        return None


async def _proposal(tx: TournamentTransaction, by: Organiser, act: Act) -> Proposal:
    match act.kind:
        case "result":
            return await outcomes.enter(tx, by, act.first, act.second)
        case "correct":
            return await corrections.correct(tx, by, act.first, act.second)
        case "swap":
            return await swaps.swap(tx, by, act.first, act.second)
        case "extend":
            return await extensions.extend(tx, by, act.first, act.second)
        case "disqualify":
            return await removals.disqualify(tx, by, act.first)
        case "reveal":
            return await _reveal(tx, by)
        case "cancel":
            return await removals.cancel(tx, by)


async def _reveal(tx: TournamentTransaction, by: Organiser) -> Proposal:
    tournament = tx.tournament
    if tournament.revealed:
        raise UserError("The decks are already public. `/event decks` shows them.")
    if tournament.status == "cancelled":  # for anyone, as it no longer recognises a player who deleted their data
        raise UserError("That event was cancelled, so its decks stay secret. Each player can still see their own.")
    if not tournament.round and tournament.status != "running":
        raise UserError("Decks stay secret until an event has started, so nothing was done.")
    follows = ["Everyone on the server can then read every deck list, and this cannot be undone."]
    if tournament.status != "over":
        await proposal.require_not_playing(tx, by, "reveal its decks early")
    if tournament.is_open:
        follows.append("The event is not over, so the players will know their opponents' decks.")
    if entering.takes_entries(tournament, tx.now):
        follows.append("Nobody new can then enter. Whoever is waiting, or rejoins, keeps the deck that they had.")

    async def carry_out(reason: str) -> None:
        await rounds.reveal(tx, by.user)

    return Proposal("Reveal the decks now?", follows, carry_out)


async def _described(tx: TournamentTransaction, by: Organiser, act: Act, proposed: Proposal) -> Described:
    # With the time that it was made, as a restored backup gives out ids again.
    state = (tx.tournament.id, tx.tournament.made_at, by.user.id, tuple(act), proposed.question, proposed.follows)
    seal = Seal(await _acts_by(tx, by), blake2b(repr(state).encode(), digest_size=6).hexdigest())
    return Described(tx.tournament, await tx.entrants(), proposed.question, proposed.follows, seal)


async def _acts_by(tx: TournamentTransaction, by: Organiser) -> int:
    return sum(entry.tournament_id == tx.tournament.id for entry in await rows.logged_by(tx.connection, by.user.id))
