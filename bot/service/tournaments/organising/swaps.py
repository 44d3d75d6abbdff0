"""Replacing pairings that have not started."""

from collections.abc import Sequence
from itertools import count, islice

from bot.errors import UserError
from bot.service.tournaments import duels, rounds
from bot.service.tournaments.organising import proposal
from bot.service.tournaments.organising.proposal import Organiser, Proposal, versus
from bot.service.tournaments.transaction import TournamentTransaction
from bot.service.tournaments.wording import round_name
from bot.store.tournaments import pairings
from bot.store.tournaments.records import Pairing

Pair = tuple[int, int | None]


async def swap(tx: TournamentTransaction, by: Organiser, one: int, other: int) -> Proposal:
    """Each of the two entrants takes the other's place in this round, so that nobody gains or loses a match."""
    proposal.require_running(tx)
    await proposal.require_not_playing(tx, by, "change its pairings")
    if tx.settings.system == "ladder":
        raise UserError("A ladder has no rounds in which to swap players. `/event result` closes one of its matches.")
    every, round = await tx.pairings(), tx.tournament.round
    earlier = [pairing for pairing in every if pairing.round < round]
    old = [await _unstarted(tx, every[len(earlier) :], number) for number in (one, other)]
    if old[0] == old[1] or all(pairing.b is None for pairing in old):
        raise UserError("That would change no pairing. Pick players of two different matches, or of a match and a bye.")
    if tx.settings.system == "double" and _losses(earlier, one) != _losses(earlier, other):
        raise UserError("One is in the winners' bracket and the other in the losers'. Pick two in the same bracket.")
    places = {one: other, other: one}
    new: list[Pair] = [(places.get(p.a, p.a), None if p.b is None else places.get(p.b, p.b)) for p in old]
    follows = [f"{versus(was.a, was.b)} becomes {versus(*pair)}." for was, pair in zip(old, new, strict=True)]
    follows += [warning for pair in new if (warning := _repeat(tx, earlier, pair))]
    if tx.settings.system == "round-robin":
        follows.append("The matches that are put off come later, which can take extra rounds.")
    follows.append("Each new match gets a new thread and a whole round's time. The old duels are closed, unrated.")
    what = f"{{{one}}} and {{{other}}} in {round_name(tx.tournament, round)}"

    async def carry_out(reason: str) -> None:
        text = f"A swap of {what} makes {versus(*new[0])} and {versus(*new[1])}."
        await proposal.publish(tx, by, text, reason)
        await replace_pairings(tx, old, new, "This pairing has been replaced. The new match has a thread of its own.")

    return Proposal(f"Swap {what}?", follows, carry_out)


async def replace_pairings(tx: TournamentTransaction, old: Sequence[Pairing], new: Sequence[Pair], why: str) -> None:
    """Removes pairings of this round, whose duels are told `why`, and seats others at the first free tables."""
    for pairing in old:
        await duels.stop(tx, pairing, why)
        await pairings.delete(tx.connection, pairing)
    if new:
        taken = {one.table_number for one in await tx.pairings() if one.round == tx.tournament.round}
        await rounds.add_pairings(tx, new, list(islice((table for table in count(1) if table not in taken), len(new))))


async def has_started(tx: TournamentTransaction, pairing: Pairing) -> bool:
    return pairing.b is not None and (pairing.result is not None or await duels.has_started(tx, pairing))


async def _unstarted(tx: TournamentTransaction, current: list[Pairing], number: int) -> Pairing:
    name = (await tx.entrant(number)).name
    pairing = next((one for one in current if number in one.players), None)
    if pairing is None:
        raise UserError(f"{name} has no match or bye in this round. `/event standings` shows who has.")
    if await has_started(tx, pairing):
        raise UserError(f"{name}'s match has started, so it cannot be replaced. `/event result` can still decide it.")
    for entrant in [await tx.entrant(player) for player in pairing.players]:
        if entrant.status != "entered":
            raise UserError(f"{entrant.name} is out of the event, and cannot be paired again. Pick another player.")
    return pairing


def _losses(earlier: list[Pairing], number: int) -> int:
    return sum(one.lost_by(number) for one in earlier)


def _repeat(tx: TournamentTransaction, earlier: list[Pairing], pair: Pair) -> str:
    before = next((one for one in earlier if {one.a, one.b} == set(pair)), None)
    if before is None:
        return ""
    when = round_name(tx.tournament, before.round)
    if pair[1] is None:
        return f"Warning: this is another bye for {{{pair[0]}}}, who had one in {when}."
    if tx.settings.system == "round-robin":
        raise UserError(f"That repeats a match of {when}, and in a round robin two players meet once. Pick others.")
    return f"Warning: {versus(*pair)} is a rematch of {when}."
