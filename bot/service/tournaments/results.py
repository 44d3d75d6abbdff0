"""A pairing's result, from its duels or from outside. These rules are ours: the rulebook has no best of three."""

from bot.service.tournaments import duels
from bot.service.tournaments.transaction import TournamentTransaction
from bot.service.tournaments.wording import round_name
from bot.store.tournaments.records import Decided, Duel, Pairing, Result

# Where a match needs a winner, this many more duels are played while it is level.
_EXTRA_DUELS = 2
_HOW: dict[Decided, str] = {
    "deadline": " after time was called",
    "no-show": ", who did not turn up",
    "forfeit": ", who is out of the event",
    "seed": " as the higher seed in a level match",
}


async def decide(tx: TournamentTransaction, pairing: Pairing, result: Result, how: Decided) -> Pairing:
    """Stores the result, which is for `pairing.a`, and stops a duel that is being played. The caller logs it."""
    pairing = await tx.set_pairing(
        pairing, result=result, decided=how, decided_at=tx.now, thread_due_at=None, due_at=None
    )
    await duels.stop(tx, pairing, "The event's organiser has entered the result of this match.", pairing.winner)
    return pairing


async def award(tx: TournamentTransaction, pairing: Pairing, winner: int | None, how: Decided) -> Pairing:
    """Decides the pairing for that entrant, or as a draw, and logs it."""
    if winner is None:
        result: Result = "draw"
        text = f"{{{pairing.a}}} and {{{pairing.b}}} draw"
    else:
        result = "win" if winner == pairing.a else "loss"
        text = f"{{{winner}}} beats {{{pairing.opponent_of(winner)}}}"
    await tx.log(f"In {round_name(tx.tournament, pairing.round)}, {text}{_HOW.get(how, '')}.")
    return await decide(tx, pairing, result, how)


async def from_duels(tx: TournamentTransaction, pairing: Pairing, played: list[Duel], *, time_is_up: bool) -> Pairing:
    """Decides the pairing if those duels, which are all over, settle it. A drawn duel counts for neither player."""
    best_of, needs_winner = tx.settings.best_of, tx.tournament.needs_winner(pairing.round)
    fewer, more = sorted(sum(duel.winner == number for duel in played) for number in pairing.players)
    leader = max(pairing.players, key=lambda number: sum(duel.winner == number for duel in played))
    how: Decided = "deadline" if time_is_up else "played"
    if more > fewer:
        settled = time_is_up or more > best_of // 2 or len(played) >= best_of
        return await award(tx, pairing, leader, how) if settled else pairing
    if not needs_winner:
        return await award(tx, pairing, None, how) if time_is_up or len(played) >= best_of else pairing
    # Even when time is up, or the higher seed could win by using it up.
    if len(played) < best_of + _EXTRA_DUELS:
        return pairing
    players = [await tx.entrant(number) for number in pairing.players]
    higher = min(players, key=lambda entrant: entrant.cut_seed or entrant.number).number
    await tx.announce(f"{{event}}: {{{higher}}} beats {{{pairing.opponent_of(higher)}}}{_HOW['seed']}.")
    return await award(tx, pairing, higher, "seed")


async def forfeit(tx: TournamentTransaction, pairing: Pairing, loser: int, why: str) -> Pairing:
    """The entrant loses the pairing, unless its duels have already settled it. `why` follows their name."""
    played = await duels.reconciled(tx, pairing)
    if played and played[-1].over:
        pairing = await from_duels(tx, pairing, played, time_is_up=pairing.called_at is not None)
        if pairing.result:
            return pairing
    winner = pairing.opponent_of(loser)
    if await tx.live_match(pairing):
        await duels.concede(tx, pairing, loser, why)
    else:  # there is no board to tell the winner
        await tx.announce(f"{{event}}: {{{winner}}} beats {{{loser}}}{_HOW['forfeit']}.", [winner])
    return await award(tx, pairing, winner, "forfeit")
