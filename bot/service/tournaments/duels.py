"""A pairing's duels: starting each, taking its result from the referee, and ending one from outside."""

from contextlib import suppress

from bot.engine import Rules, Seat
from bot.engine.actions import CallTime, Concede, Finish
from bot.engine.model.state import Outcome
from bot.errors import UserError
from bot.service.clocks import time_used
from bot.service.matches import challenges
from bot.service.matches.transaction import Change, MatchTransaction
from bot.service.tournaments.settings import overtime
from bot.service.tournaments.transaction import TournamentTransaction
from bot.service.tournaments.wording import round_name
from bot.store import records
from bot.store.connection import Connection
from bot.store.matches import entries
from bot.store.matches import rows as match_rows
from bot.store.matches.encoding import Unreadable
from bot.store.tournaments import entrants, pairings, rows
from bot.store.tournaments.records import Duel, Pairing


async def record(tx: MatchTransaction, change: Change) -> None:
    """A match listener. Stores the result of a tournament's duel, and leaves what follows from it to `advance`."""
    if change != "end" or tx.match.private:
        return
    duel = await pairings.duel_of_match(tx.connection, tx.match.id)
    if duel and (pairing := await pairings.by_id(tx.connection, duel.pairing_id)):
        assert tx.state.outcome
        await _store(tx.connection, pairing, duel, tx.state.outcome)
        await rows.touch(tx.connection, pairing.tournament_id, tx.now)


async def reconciled(tx: TournamentTransaction, pairing: Pairing) -> list[Duel]:
    """Returns the pairing's duels, with any result that the listener missed. One that has no result is dropped."""
    duels = await pairings.duels_of(tx.connection, pairing.id)
    if not duels or duels[-1].over or await tx.live_match(pairing):
        return duels
    last, outcome = duels.pop(), None
    if stored := await match_rows.by_id(tx.connection, last.match_id or 0):
        with suppress(Unreadable):
            outcome = (await tx.matches.load(tx.connection, stored, stored.match.id)).state.outcome
    tx.changed = True
    if outcome:
        return [*duels, await _store(tx.connection, pairing, last, outcome)]
    await pairings.delete_duel(tx.connection, last)
    text = f"The duel between {{{pairing.a}}} and {{{pairing.b}}} was damaged, and does not count."
    await tx.log(text)
    await tx.announce(f"{{event}}: {text}", organiser=True)
    return duels


async def start(tx: TournamentTransaction, pairing: Pairing, duels: list[Duel]) -> None:
    """Starts the next duel in its thread. The last one's loser goes first, or after a draw who went second."""
    assert pairing.thread_id and pairing.deadline
    first = pairing.opponent_of(duels[-1].winner or duels[-1].first) if duels else pairing.a
    a, b = [await _entrant(tx, number) for number in (first, pairing.opponent_of(first))]
    tournament, settings, number = tx.tournament, tx.settings, len(duels) + 1
    # Made afresh, as a match records the version of the rules that it began under.
    rules = Rules(settings.rules.format, settings.rules.options, settings.rules.table)
    terms = challenges.Terms(tournament.server_id, pairing.thread_id, rules, settings.clock)
    line = f"{challenges.as_post_text(tournament.name)}, {round_name(tournament, pairing.round)}"
    if settings.best_of > 1 or duels:
        line += f", duel {number}" + " (best of three)" * (settings.best_of > 1)
    called = (
        f"is called <t:{int(pairing.deadline)}:R>" if tx.now < pairing.deadline else "is up, but the match is level"
    )
    line += f". {{A}} goes first. Time {called}."
    match = await challenges.start_paired(tx.matches, tx.connection, terms, a, b, "A", line)
    await pairings.add_duel(tx.connection, Duel(pairing_id=pairing.id, number=number, match_id=match.id, first=first))
    await tx.set_pairing(pairing, due_at=pairing.deadline)
    tx.with_posts.append(match.id)


async def concede(tx: TournamentTransaction, pairing: Pairing, number: int, why: str) -> None:
    """The entrant concedes the duel that is being played, if one is. `why` follows their name in its log."""
    if stored := await tx.live_match(pairing):
        seat = await _seat(tx, pairing, number)
        async with tx.change_match(stored) as match_tx:
            await match_tx.note(f"{{{seat}}} {why}")
            await _end(match_tx, Concede(seat))


async def stop(tx: TournamentTransaction, pairing: Pairing, why: str, winner: int | None = None) -> None:
    """Ends the duel that is being played, if one is. It counts in no rating or record, as it was not played out."""
    if stored := await tx.live_match(pairing):
        seat = await _seat(tx, pairing, winner or pairing.a)
        async with tx.change_match(stored) as match_tx:
            await match_tx.note(why)
            match_tx.set(friendly=True)
            await _end(match_tx, Finish(seat, "judge" if winner else "void"))
            await records.remove_result(tx.connection, stored.match.id)


async def has_started(tx: TournamentTransaction, pairing: Pairing) -> bool:
    """Whether a player has moved, or a duel is over."""
    duels = await pairings.duels_of(tx.connection, pairing.id)
    return bool(duels) and (duels[0].over or bool(await _movers(tx, duels[0])))


async def no_show(tx: TournamentTransaction, pairing: Pairing, duels: list[Duel]) -> int | None:
    """Returns who lost the first duel on time without ever making a move.

    A loss in overtime does not count: whoever was away for most of the duel has lost before that.
    """
    if len(duels) != 1 or not (duels[0].on_time and duels[0].winner and duels[0].match_id):
        return None
    with suppress(Unreadable):
        logged = await entries.since(tx.connection, duels[0].match_id)
        if any(isinstance(action, CallTime) for entry in logged for action in entry.actions):
            return None
    loser = pairing.opponent_of(duels[0].winner)
    return None if ("A" if loser == duels[0].first else "B") in await _movers(tx, duels[0]) else loser


async def was_stalled(tx: TournamentTransaction, pairing: Pairing, duels: list[Duel]) -> bool:
    """Whether the duels are level, and one player used most of the round."""
    if len({sum(duel.winner == number for duel in duels) for number in pairing.players}) > 1:
        return False
    match_ids = [duel.match_id for duel in duels if duel.match_id]
    used = await time_used.by_player(tx.connection, match_ids, pairing.deadline or tx.now)
    return time_used.slow_player(used, overtime(tx.settings)) is not None


async def _movers(tx: TournamentTransaction, duel: Duel) -> set[Seat]:
    return {entry.seat for entry in await entries.since(tx.connection, duel.match_id or 0) if entry.seat}


async def _store(connection: Connection, pairing: Pairing, duel: Duel, outcome: Outcome) -> Duel:
    winner = {"A": duel.first, "B": pairing.opponent_of(duel.first), None: None}[outcome.winner]
    return await pairings.update_duel(connection, duel, over=True, winner=winner, on_time=outcome.how == "time")


async def _seat(tx: TournamentTransaction, pairing: Pairing, number: int) -> Seat:
    return "A" if (await pairings.duels_of(tx.connection, pairing.id))[-1].first == number else "B"


async def _end(match_tx: MatchTransaction, action: Concede | Finish) -> None:
    try:
        await match_tx.play(action)
    except Unreadable:
        match_tx.set(status="over", waiting_on=None)


async def _entrant(tx: TournamentTransaction, number: int) -> challenges.Entrant:
    entrant = await tx.entrant(number)
    with suppress(Unreadable):
        if entered := await entrants.load_deck(tx.connection, entrant):
            return challenges.Entrant(entrant.player, entered.deck, entered.words, entered.listed)
    raise UserError(f"{{{number}}}'s deck cannot be read. The host should run `highlander doctor`.")
