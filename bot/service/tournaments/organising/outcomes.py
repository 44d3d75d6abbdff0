"""Entering the result of a match that was played elsewhere."""

from bot.errors import UserError
from bot.service.tournaments import results
from bot.service.tournaments.organising import proposal
from bot.service.tournaments.organising.proposal import Organiser, Proposal
from bot.service.tournaments.transaction import TournamentTransaction
from bot.service.tournaments.wording import round_name
from bot.store.tournaments import pairings
from bot.store.tournaments.records import Pairing, Result, Tournament


async def enter(tx: TournamentTransaction, by: Organiser, pairing_id: int, winner: int) -> Proposal:
    """`winner` is an entrant's number, or 0 for a draw."""
    proposal.require_running(tx)
    await proposal.require_not_playing(tx, by, "enter a result, though the loser can use `/match concede`")
    pairing = await proposal.pairing_numbered(tx, pairing_id)
    if pairing.result:
        raise UserError("That match already has a result. `/event correct` changes one.")
    result = result_for(tx.tournament, pairing, winner)
    what = f"{round_name(tx.tournament, pairing.round)}: {in_words(pairing, result)}"
    follows = [
        f"Duel {duel.number} was played here, and {f'{{{duel.winner}}} won it' if duel.winner else 'drawn'}."
        " It no longer counts in the event."
        for duel in await pairings.duels_of(tx.connection, pairing.id)
        if duel.over
    ]
    if await tx.live_match(pairing):
        follows.append("Their duel here is closed.")
    follows.append("No rating changes.")
    if tx.settings.system != "ladder" and len(await tx.undecided()) == 1:
        follows.append("It is the round's last result, so the event moves on at once.")

    async def carry_out(reason: str) -> None:
        await results.decide(tx, pairing, result, "organiser")
        await proposal.publish(tx, by, f"A result is entered for {what}.", reason)

    return Proposal(f"Enter this result for {what}?", follows, carry_out)


def result_for(tournament: Tournament, pairing: Pairing, winner: int) -> Result:
    if pairing.b is None:
        raise UserError("That is a bye, whose result cannot change. `/event swap` gives a bye to someone else.")
    if not winner and tournament.needs_winner(pairing.round):
        raise UserError("A match in an elimination needs a winner. Enter a win or a loss.")
    if winner and winner not in pairing.players:
        raise UserError("That player is not in that match. Pick one from the list.")
    return "draw" if not winner else "win" if winner == pairing.a else "loss"


def in_words(pairing: Pairing, result: Result) -> str:
    a, b = f"{{{pairing.a}}}", f"{{{pairing.b}}}"
    return f"{a} and {b} draw" if result == "draw" else f"{a} beats {b}" if result == "win" else f"{b} beats {a}"
