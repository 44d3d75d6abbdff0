"""Disqualifying a player, and cancelling a tournament."""

from msgspec.structs import replace

from bot.errors import UserError
from bot.service.threads import in_thread
from bot.service.tournaments import duels, entering, histories, results, rounds
from bot.service.tournaments.organising import consequences, corrections, proposal
from bot.service.tournaments.organising.proposal import ASK_ANOTHER, Organiser, Proposal
from bot.service.tournaments.transaction import TournamentTransaction
from bot.store.tournaments import pairings
from bot.store.tournaments.records import Entrant


async def disqualify(tx: TournamentTransaction, by: Organiser, number: int) -> Proposal:
    """It can be done after the end too, as that is when an illegal deck is likely to be seen."""
    if tx.tournament.status != "over":
        tx.require_open()
    await proposal.require_not_playing(tx, by, "disqualify anyone")
    entrant = await tx.entrant(number)
    if entrant.status == "disqualified":
        raise UserError(f"{entrant.name} is already disqualified, so nothing was done.")
    follows = ["They cannot join it again, and this cannot be undone."]
    pairing = next((one for one in await tx.undecided() if number in one.players), None)
    if pairing:
        follows.append(f"{{{pairing.opponent_of(number)}}} wins their match, unless its duels have settled it.")
    if entrant.joined:
        follows.append("Their earlier results stand, and they cannot be the champion. No rating changes.")
    over = tx.tournament.status == "over"
    champion = await _champion_without(tx, entrant) if over else None
    if over:
        follows.append(consequences.champion_line(tx.tournament.champion, champion))

    async def carry_out(reason: str) -> None:
        await proposal.publish(tx, by, f"{{{number}}} is disqualified.", reason, (number,))
        if pairing and await tx.live_match(pairing):
            # Not as a concession, or an organiser could lower the rating of anyone who joins their event.
            winner = pairing.opponent_of(number)
            await duels.stop(tx, pairing, "A player has been disqualified from the event.", winner)
            await results.award(tx, pairing, winner, "forfeit")
        await entering.withdraw(tx, entrant, "disqualified")
        if over:
            await corrections.crown(tx, by, champion)

    return Proposal(f"Disqualify {{{number}}}?", follows, carry_out)


async def cancel(tx: TournamentTransaction, by: Organiser) -> Proposal:
    """Its own organiser may cancel even if they play, but only while they cannot know how it is going for them."""
    tx.require_open()
    if by.user.id != tx.tournament.organiser_id:
        await proposal.require_not_playing(tx, by, "cancel it")
    if (own := await proposal.own_entry(tx, by)) and (why := await _why_too_late(tx, own)):
        raise UserError(f"You are a player in this event, and {why}, so you cannot cancel it. {ASK_ANOTHER}")
    follows = ["It ends with no champion, and this cannot be undone."]
    if tx.tournament.status == "running":
        follows.append("Duels that are being played are closed, with no result and no change of rating.")
        follows.append("The results so far stay in its standings, its log and its export.")
    if not tx.tournament.revealed:
        follows.append("The decks stay secret.")

    async def carry_out(reason: str) -> None:
        await rounds.cancel(tx, by.user, reason)

    return Proposal("Cancel the event?", follows, carry_out)


async def _why_too_late(tx: TournamentTransaction, own: Entrant) -> str:
    every = await tx.pairings()
    if any(one.result and one.b is not None for one in every):
        return "a match has been decided"
    for pairing in every:
        if own.number in pairing.players and await pairings.duels_of(tx.connection, pairing.id):
            return "your own duel has been dealt"
    if own.status in ("dropped", "disqualified"):
        return "are out of it"
    return "its decks are public" if tx.tournament.revealed else ""


async def _champion_without(tx: TournamentTransaction, entrant: Entrant) -> int | None:
    field = await histories.load(tx.connection, tx.tournament)
    others = [replace(one, status="disqualified") if one == entrant else one for one in field.entrants]
    return await in_thread(histories.champion, field._replace(entrants=others))
