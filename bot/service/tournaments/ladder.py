"""A ladder's matches, which its entrants ask for."""

from bot.errors import UserError
from bot.service.clocks.limits import DAY
from bot.service.matches.match_service import MatchService
from bot.service.tournaments import rounds
from bot.service.tournaments.transaction import TournamentTransaction, change
from bot.store.tournaments import pairings
from bot.store.tournaments.records import Entrant, Pairing

# Someone's last opponent is not their next until this long after their match, so that two can still play on alone.
REPEAT_AFTER = DAY


async def ask(matches: MatchService, server_id: int | None, tournament_id: int, user_id: int) -> Entrant | None:
    """Returns the opponent, or None if the player must wait for one. They wait for at most a match's length."""
    async with change(matches, server_id, tournament_id) as tx:
        entrant = await _on_the_ladder(tx, user_id)
        if any(entrant.number in pairing.players for pairing in await tx.undecided()):
            raise UserError("You have a match on this ladder. Finish it before you ask for the next.")
        if entrant.asked_at is None:
            await tx.set_entrant(entrant, asked_at=tx.now)
        for a, b in await pair_waiting(tx):
            if entrant.number in (a, b):
                return await tx.entrant(b if a == entrant.number else a)
        return None


async def stop_asking(matches: MatchService, server_id: int | None, tournament_id: int, user_id: int) -> None:
    async with change(matches, server_id, tournament_id) as tx:
        entrant = await _on_the_ladder(tx, user_id)
        if entrant.asked_at is None:
            raise UserError("You are not waiting for a match on this ladder, so nothing was done.")
        await tx.set_entrant(entrant, asked_at=None)


async def pair_waiting(tx: TournamentTransaction) -> list[tuple[int, int]]:
    """Pairs whoever has waited longest with the waiting player whom they have met least."""
    waiting = []
    for entrant in await tx.entrants():
        if entrant.asked_at is not None and tx.now - entrant.asked_at > tx.settings.round_length:
            await tx.set_entrant(entrant, asked_at=None)
        elif entrant.asked_at is not None:
            waiting.append(entrant)
    if len(waiting) < 2:
        return []
    waiting.sort(key=lambda one: one.asked_at or 0)
    past = {one.number: await pairings.of_entrant(tx.connection, tx.tournament.id, one.number) for one in waiting}
    made = []
    while waiting:
        first = waiting.pop(0)
        own = past[first.number]
        free = [one for one in waiting if not _just_met(tx, first, one, own[-1:] + past[one.number][-1:])]
        if not free:
            continue
        other = min(free, key=lambda one: sum(one.number in pairing.players for pairing in own))
        waiting.remove(other)
        a, b = sorted((first.number, other.number), key=lambda number: _lead_in_going_first(number, past[number]))
        for entrant in (first, other):
            await tx.set_entrant(entrant, asked_at=None)
        await tx.set(round=tx.tournament.round + 1)
        await rounds.add_pairings(tx, [(a, b)])
        made.append((a, b))
    return made


def _just_met(tx: TournamentTransaction, one: Entrant, other: Entrant, latest: list[Pairing]) -> bool:
    both = {one.number, other.number}
    return any(set(last.players) == both and tx.now < (last.decided_at or tx.now) + REPEAT_AFTER for last in latest)


def _lead_in_going_first(number: int, past: list[Pairing]) -> int:
    return sum(1 if pairing.a == number else -1 for pairing in past)


async def _on_the_ladder(tx: TournamentTransaction, user_id: int) -> Entrant:
    tx.require_open()
    if tx.settings.system != "ladder":
        raise UserError("That event is no ladder: its rounds are paired for you.")
    if tx.tournament.status == "signup":
        raise UserError("That ladder's season has not begun. Its start will be announced in its channel.")
    if tx.now >= (tx.tournament.deadline or 0):
        raise UserError("That ladder's season is over, but for its last matches. `/event standings` shows it.")
    entrant = await tx.entrant_of(user_id)
    if entrant is None or entrant.status != "entered":
        raise UserError("You have no place on that ladder. `/event join` enters you.")
    return entrant
