"""Joining a tournament, changing decks, the waiting list, and leaving."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.errors import UserError
from bot.service.decks import Decks
from bot.service.matches.match_service import MatchService
from bot.service.tournaments import results
from bot.service.tournaments.decks import checked_deck
from bot.service.tournaments.transaction import TournamentTransaction, change, find
from bot.store.matches.rows import Participant
from bot.store.tournaments import conflicts, entrants, marks, pairings, rows
from bot.store.tournaments.records import EnteredDeck, Entrant, Tournament

MOST_WAITING = 64
# With those who have left, for whose results there must be room in the standings.
MOST_EVER = 512

Outcome = Literal["entered", "waiting", "deck changed", "rejoined"]


class Joined(NamedTuple):
    outcome: Outcome  # who has "rejoined" keeps the deck that they first entered with
    entrant: Entrant
    tournament: Tournament
    deck_name: str = ""
    notes: Sequence[str] = ()  # what could not be checked, for the player alone


def takes_entries(tournament: Tournament, now: float) -> bool:
    """Late entry is open all season on a ladder, and in Swiss while at most half of the rounds have begun."""
    settings = tournament.settings
    if tournament.status != "running" or not settings.late_entry:
        return tournament.status == "signup"
    if settings.system == "ladder":
        return now < (tournament.deadline or 0)
    return tournament.cut_after is None and 2 * tournament.round <= (tournament.rounds or 0)


def takes_decks(tournament: Tournament, now: float) -> bool:
    """Once the lists are public, a new or changed deck could be chosen to beat them. One already entered may play."""
    return takes_entries(tournament, now) and not tournament.revealed


async def join(
    matches: MatchService,
    decks: Decks,
    tournament_id: int,
    player: Participant,
    deck_name: str,
    words: str,
    size: int | None = None,
) -> Joined:
    """Enters the player, or changes their deck. The server is that of `decks`, and `words` are `fairness.words`."""
    async with matches.database.reading(brief=True) as connection:
        tournament = await find(connection, decks.server_id, tournament_id)
        before = await entrants.by_user(connection, tournament_id, player.id)
        await _require_may_join(TournamentTransaction(matches, connection, tournament), player, before)
    deck = None
    if not (before and before.joined):
        deck = await checked_deck(decks, tournament.settings, deck_name, words, size)
    async with change(matches, decks.server_id, tournament_id) as tx:
        outcome, entrant = await _enter(tx, player, deck.entered if deck else None)
    if deck is None or outcome == "rejoined":
        return Joined(outcome, entrant, tx.tournament)
    return Joined(outcome, entrant, tx.tournament, deck.name, deck.notes)


async def drop(matches: MatchService, server_id: int | None, tournament_id: int, user_id: int) -> Tournament:
    """Takes the player out. They lose a match that they have not finished."""
    async with change(matches, server_id, tournament_id) as tx:
        tx.require_open()
        entrant = await tx.entrant_of(user_id)
        if entrant is None or entrant.status not in ("entered", "waiting"):
            raise UserError("You are not in that event, so nothing was done.")
        await _leave(tx, entrant, "drops out of the event")
    return tx.tournament


async def left_server(matches: MatchService, server_id: int, user_id: int) -> None:
    """Drops the user from the server's open tournaments. The caller has checked that they have left it."""
    for tournament in await matches.database.read(rows.open_in, server_id):
        async with change(matches, server_id, tournament.id) as tx:
            entrant = await tx.entrant_of(user_id)
            if tx.tournament.is_open and entrant and entrant.status in ("entered", "waiting"):
                await _leave(tx, entrant, "has left the server, and so the event")


async def withdraw(tx: TournamentTransaction, entrant: Entrant, status: Literal["dropped", "disqualified"]) -> None:
    """Takes the entrant out after this round, whose match they lose unless it is over. The caller logs it."""
    for pairing in await pairings.of_entrant(tx.connection, tx.tournament.id, entrant.number):
        if pairing.result is None:
            why = "is disqualified from" if status == "disqualified" else "is out of"
            await results.forfeit(tx, pairing, entrant.number, f"{why} the event, which counts as conceding.")
    if status == "dropped" and not entrant.joined:
        await entrants.delete(tx.connection, entrant)
        tx.changed = True
    else:
        last = tx.tournament.round if entrant.dropped is None else entrant.dropped
        await tx.set_entrant(entrant, status=status, dropped=last, asked_at=None)
    await promote(tx)


async def promote(tx: TournamentTransaction) -> None:
    """Gives each free place to whoever has waited longest."""
    if not takes_entries(tx.tournament, tx.now) or (free := await _free_places(tx)) <= 0:
        return
    for entrant in [one for one in await tx.entrants() if one.status == "waiting"][:free]:
        await tx.set_entrant(entrant, status="entered", joined=_first_round(tx))
        await tx.announce(f"{{event}}: a place has come free, and {{{entrant.number}}} is in.", [entrant.number])


async def _leave(tx: TournamentTransaction, entrant: Entrant, what: str) -> None:
    if entrant.joined:
        await tx.log(f"{{{entrant.number}}} {what}.")
    await withdraw(tx, entrant, "dropped")


async def _require_may_join(tx: TournamentTransaction, player: Participant, before: Entrant | None) -> None:
    tx.require_open()
    if before and before.status == "disqualified":
        raise UserError("You were disqualified from that event, so you cannot join it again.")
    if before and before.status == "entered" and before.joined:
        raise UserError("You are in that event, and it has started, so your deck can no longer be changed.")
    if not takes_entries(tx.tournament, tx.now):
        raise UserError("That event has started, and takes no more players. `/lobby` shows those that do.")
    if tx.tournament.revealed and before and not before.joined:
        raise UserError("That event's decks are public, so yours can no longer be changed. You are still waiting.")
    if tx.tournament.revealed and not before:
        raise UserError("That event's decks are public, so it takes no new players. `/lobby` shows those that do.")
    if not before:
        await _require_new(tx, player)


async def _enter(tx: TournamentTransaction, player: Participant, deck: EnteredDeck | None) -> tuple[Outcome, Entrant]:
    before = await tx.entrant_of(player.id)
    await _require_may_join(tx, player, before)
    await promote(tx)  # a place that a deletion freed is not for whoever asks next
    if before and before.joined:
        return "rejoined", await _rejoin(tx, before)
    if deck is None:
        raise UserError("Your entry changed meanwhile, so nothing was done. Try again.")
    if before:
        await entrants.save_deck(tx.connection, before, deck)
        return "deck changed", await tx.entrant(before.number)
    everyone, has_place = await tx.entrants(), await _free_places(tx) > 0
    if len(everyone) >= MOST_EVER or sum(one.status == "waiting" for one in everyone) >= MOST_WAITING:
        raise UserError(f"That event is full, and so is its waiting list of up to {MOST_WAITING}. Try again later.")
    await tx.set(entries=tx.tournament.entries + 1)
    # The standings would be no use if they called two players the same.
    taken = any(one.name.casefold() == player.name.casefold() for one in everyone)
    name = f"{player.name} ({tx.tournament.entries})" if taken else player.name
    entrant = Entrant(
        tournament_id=tx.tournament.id, number=tx.tournament.entries, user_id=player.id, name=name,
        status="entered" if has_place else "waiting", joined=_first_round(tx) if has_place else 0,
    )  # fmt: skip
    await entrants.add(tx.connection, entrant)
    await entrants.save_deck(tx.connection, entrant, deck)
    if entrant.joined:
        await tx.log(f"{{{entrant.number}}} joins late.")
    return "entered" if has_place else "waiting", entrant


async def _require_new(tx: TournamentTransaction, player: Participant) -> None:
    mark = await marks.find(tx.connection, tx.tournament.id, player.id)
    if mark and mark.played:
        raise UserError(
            "You were in that event before you deleted your data, so you cannot join it again."
            " `/lobby` shows the others."
        )
    if mark or tx.tournament.id in await conflicts.judged_by(tx.connection, player.id):
        raise UserError(
            "You have ruled on that event or one of its duels since it started, so you cannot play in it."
            " `/lobby` shows the others."
        )


async def _rejoin(tx: TournamentTransaction, entrant: Entrant) -> Entrant:
    """Their results stand, and the rounds that they missed score nothing."""
    if await _free_places(tx) <= 0:
        raise UserError("That event is full, so you cannot rejoin. Try again if someone drops out.")
    played = await pairings.of_entrant(tx.connection, tx.tournament.id, entrant.number)
    await tx.log(f"{{{entrant.number}}} rejoins.")
    joined = entrant.joined if played else _first_round(tx)
    return await tx.set_entrant(entrant, status="entered", dropped=None, joined=joined)


async def _free_places(tx: TournamentTransaction) -> int:
    return tx.settings.most_players - await entrants.count_entered(tx.connection, tx.tournament.id)


def _first_round(tx: TournamentTransaction) -> int:
    return tx.tournament.round + 1 if tx.tournament.status == "running" else 0
