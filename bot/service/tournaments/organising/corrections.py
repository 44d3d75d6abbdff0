"""Correcting a result, and mending what rested on it."""

from functools import partial

from msgspec.structs import replace

from bot.errors import UserError
from bot.service.threads import in_thread
from bot.service.tournaments import histories
from bot.service.tournaments.organising import consequences, outcomes, proposal, swaps
from bot.service.tournaments.organising.consequences import Consequences
from bot.service.tournaments.organising.proposal import Organiser, Proposal
from bot.service.tournaments.transaction import TournamentTransaction
from bot.service.tournaments.wording import listed, round_name


async def correct(tx: TournamentTransaction, by: Organiser, pairing_id: int, winner: int) -> Proposal:
    """`winner` is an entrant's number, or 0 for a draw."""
    if tx.tournament.status != "over":
        proposal.require_running(tx)
    await proposal.require_not_playing(tx, by, "correct a result")
    pairing = await proposal.pairing_numbered(tx, pairing_id)
    if pairing.result is None:
        raise UserError("That match has no result yet. `/event result` enters one.")
    result = outcomes.result_for(tx.tournament, pairing, winner)
    if result == pairing.result:
        raise UserError("That is already the match's result, so nothing was done.")
    field, corrected = await histories.load(tx.connection, tx.tournament), replace(pairing, result=result)
    corrected = replace(corrected, decided="organiser")
    first_of_cut = tx.tournament.cut_after == tx.tournament.round - 1
    latest = [one for one in field.pairings if first_of_cut and one.round == tx.tournament.round]
    begun = any([await swaps.has_started(tx, one) for one in latest])
    found = await in_thread(partial(consequences.of_correction, field, corrected, round_begun=begun))
    gone = [one.number for one in field.entrants if one.number in pairing.players and one.status != "entered"]
    follows = [*found.lines, *(f"{{{number}}} is out of the event, and stays out." for number in gone)]
    what = (
        f"{round_name(tx.tournament, pairing.round)} from “{outcomes.in_words(pairing, pairing.result)}”"
        f" to “{outcomes.in_words(pairing, result)}”"
    )

    async def carry_out(reason: str) -> None:
        await tx.set_pairing(pairing, result=result, decided="organiser")
        await proposal.publish(tx, by, f"A result is corrected in {what}.", reason, pairing.players)
        await _mend(tx, by, found)

    return Proposal(f"Correct the result in {what}?", [*follows, "No rating changes."], carry_out)


async def crown(tx: TournamentTransaction, by: Organiser, champion: int | None) -> None:
    """Changes the champion of a tournament that is over."""
    if champion != tx.tournament.champion:
        await _tell(tx, by, consequences.champion_line(tx.tournament.champion, champion))
        await tx.set(champion=champion)


async def _mend(tx: TournamentTransaction, by: Organiser, found: Consequences) -> None:
    if tx.tournament.status == "over":
        await crown(tx, by, found.champion)
    if found.cut:
        for entrant in await tx.entrants():
            seed = found.cut.index(entrant.number) + 1 if entrant.number in found.cut else None
            if seed != entrant.cut_seed:
                await tx.set_entrant(entrant, cut_seed=seed)
        await _tell(tx, by, f"The cut is made again: {listed(found.cut)}.")
    if found.void:
        await _tell(tx, by, f"Now void: {'; '.join(proposal.versus(one.a, one.b) for one in found.void)}.")
    await swaps.replace_pairings(tx, found.void, found.added, "An earlier result was corrected, so this match is void.")
    if found.void and not any(one.round == tx.tournament.round for one in await tx.pairings()):
        await tx.set(round=tx.tournament.round - 1)


async def _tell(tx: TournamentTransaction, by: Organiser, text: str) -> None:
    await tx.log(text, by.user)
    await tx.announce(f"{{event}}: {text}")
