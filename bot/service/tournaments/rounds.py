"""Starting a tournament, storing each round, and ending it."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.errors import UserError
from bot.pairing import usual_rounds
from bot.service.matches.match_service import MatchService
from bot.service.threads import in_thread
from bot.service.tournaments import histories, planning
from bot.service.tournaments.histories import Field
from bot.service.tournaments.planning import Plan
from bot.service.tournaments.transaction import TournamentTransaction, change, find, require_organiser
from bot.service.tournaments.wording import listed, round_name
from bot.store.matches.rows import Participant
from bot.store.tournaments import marks, pairings
from bot.store.tournaments.records import Pairing, Tournament

_NAMES_A_POST = 20


async def start(
    matches: MatchService, server_id: int, tournament_id: int, by: Participant | None, *, manager: bool = False
) -> Tournament:
    """Closes the sign-up and pairs round 1, or does neither. `by` is None when its start time has come."""
    async with matches.database.reading(brief=True) as connection:
        field = await histories.load(connection, await find(connection, server_id, tournament_id))
    if by:
        require_organiser(field.tournament, by.id, manager=manager)
    # Pairing a large field takes too long to do while every other write waits.
    started, plan = await in_thread(_opening, field)
    async with change(matches, server_id, tournament_id) as tx:
        if tx.tournament.revision != field.tournament.revision:
            started, plan = await in_thread(_opening, await histories.load(tx.connection, tx.tournament))
        await tx.set(status="running", starts_at=tx.now, rounds=started.tournament.rounds, trouble="")
        for entrant in started.players:
            await tx.set_entrant(entrant, joined=1)
        await tx.log("The event starts.", by)
        if tx.settings.system == "ladder":
            await tx.set(deadline=(end := tx.now + tx.settings.season_length))
            await tx.announce(f"{{event}} is open until <t:{int(end)}:f>. Ask for a match whenever you are ready.")
        else:
            await follow(tx, plan)
        if tx.settings.reveal == "start":
            await reveal(tx)
    return tx.tournament


def _opening(field: Field) -> tuple[Field, Plan]:
    tournament, settings = field.tournament, field.tournament.settings
    if tournament.status != "signup":
        raise UserError("That event has already started or ended. `/event standings` shows it.")
    entered = [replace(one, joined=1) for one in field.entrants if one.status == "entered"]
    if len(entered) < 2 and settings.system != "ladder":
        raise UserError(f"An event needs 2 players to start, and this has {len(entered)}. Wait for more, or cancel it.")
    if len(entered) < 2 and settings.reveal == "start":
        raise UserError("This ladder reveals its decks as it starts, and then takes nobody new. Wait for 2 players.")
    rounds = (settings.rounds or usual_rounds(len(entered))) if settings.system == "swiss" else None
    started = Field(replace(tournament, rounds=rounds), entered, [])
    return started, planning.plan(started)


async def follow(tx: TournamentTransaction, plan: Plan) -> None:
    """Stores the next round, with the cut if it is made now, or ends the tournament."""
    if not plan.pairs:
        await _finish(tx, plan.champion)
        return
    if plan.cut:
        await _make_cut(tx, plan.cut)
    deadline = tx.now + tx.settings.round_length
    await tx.set(round=tx.tournament.round + 1, deadline=deadline, trouble="", thread_trouble="")
    name = round_name(tx.tournament, tx.tournament.round)
    await tx.log(f"The pairings for {name} are made.")
    await tx.announce(f"{{event}}: {name} is paired, with a thread for each match. It ends <t:{int(deadline)}:f>.")
    await add_pairings(tx, plan.pairs)


async def add_pairings(
    tx: TournamentTransaction, pairs: Sequence[tuple[int, int | None]], tables: Sequence[int] = ()
) -> None:
    """Adds pairings to the current round, at those tables or else from 1, and tells those who have a bye."""
    made = []
    for table, (a, b) in zip(tables or range(1, len(pairs) + 1), pairs, strict=True):
        row = Pairing(tournament_id=tx.tournament.id, round=tx.tournament.round, table_number=table, a=a, b=b)
        bye = replace(row, result="bye", decided="bye", decided_at=tx.now)
        made.append(bye if b is None else replace(row, thread_due_at=tx.now))
    await pairings.add_all(tx.connection, made)
    tx.changed = True
    byes = [a for a, b in pairs if b is None]
    for some in (byes[first : first + _NAMES_A_POST] for first in range(0, len(byes), _NAMES_A_POST)):
        name = round_name(tx.tournament, tx.tournament.round)
        await tx.announce(f"{{event}}: {listed(some)} {'have' if some[1:] else 'has'} a bye in {name}.", some)


async def reveal(tx: TournamentTransaction, by: Participant | None = None) -> None:
    if not tx.tournament.revealed:
        await tx.set(revealed=True)
        await tx.log("The decks are revealed.", by)
        await tx.announce("{event}: the decks are now public. `/event decks` shows them.")


async def cancel(tx: TournamentTransaction, by: Participant | None = None, reason: str = "") -> None:
    """Ends the tournament with no champion, and logs it. `advance` then stops its duels, one at a time."""
    tx.require_open()
    for pairing in await tx.undecided():
        await tx.set_pairing(pairing, thread_due_at=None)
    await tx.set(status="cancelled", trouble="", thread_trouble="", due_at=tx.now)
    await marks.erase(tx.connection, tx.tournament.id)
    await tx.log("The event is cancelled.", by, reason)
    await tx.announce("{event} is cancelled.")


async def _make_cut(tx: TournamentTransaction, cut: Sequence[int]) -> None:
    await tx.set(cut_after=tx.tournament.round)
    for seed, number in enumerate(cut, 1):
        await tx.set_entrant(await tx.entrant(number), cut_seed=seed)
    await tx.log(text := f"The top {len(cut)} go through to the cut: {listed(cut)}.")
    await tx.announce(f"{{event}}: Swiss is over. {text}")
    if tx.settings.reveal == "cut":
        await reveal(tx)


async def _finish(tx: TournamentTransaction, champion: int | None) -> None:
    await tx.set(status="over", champion=champion, trouble="", thread_trouble="", due_at=None)
    await marks.erase(tx.connection, tx.tournament.id)
    text = f"{{{champion}}} is the champion." if champion else "It has no champion."
    await tx.log(f"The event is over. {text}")
    await tx.announce(f"{{event}} is over. {text}", [champion] if champion else [])
    if tx.settings.reveal != "never":
        await reveal(tx)
