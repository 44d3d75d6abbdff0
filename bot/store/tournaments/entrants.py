"""Who has entered each tournament, and with which deck."""

from bot.engine import Deck
from bot.store.connection import Connection, all_rows, first_row
from bot.store.matches.encoding import pack, unpack
from bot.store.tournaments.records import EnteredDeck, Entrant
from bot.store.tournaments.table import Table

_ENTRANTS = Table("tournament_entrants", Entrant, ("tournament_id", "number"))
_ONE = "tournament_id = ? AND number = ?"

add = _ENTRANTS.add
update = _ENTRANTS.update


async def of_tournament(connection: Connection, tournament_id: int) -> list[Entrant]:
    """Returns them in seeding order."""
    return await _ENTRANTS.all(connection, "tournament_id = ? ORDER BY number", tournament_id)


async def by_number(connection: Connection, tournament_id: int, number: int) -> Entrant | None:
    return await _ENTRANTS.first(connection, _ONE, tournament_id, number)


async def by_user(connection: Connection, tournament_id: int, user_id: int) -> Entrant | None:
    return await _ENTRANTS.first(
        connection, "user_id = ? AND user_id > 0 AND tournament_id = ?", user_id, tournament_id
    )


async def of_user(connection: Connection, user_id: int) -> list[Entrant]:
    return await _ENTRANTS.all(connection, "user_id = ? AND user_id > 0 ORDER BY tournament_id", user_id)


async def count_entered(connection: Connection, tournament_id: int) -> int:
    query = "SELECT count(*) FROM tournament_entrants WHERE tournament_id = ? AND status = 'entered'"
    ((count,),) = await all_rows(connection, query, tournament_id)
    return int(count)


async def delete(connection: Connection, entrant: Entrant) -> None:
    await connection.execute(f"DELETE FROM tournament_entrants WHERE {_ONE}", (entrant.tournament_id, entrant.number))


async def save_deck(connection: Connection, entrant: Entrant, entered: EnteredDeck) -> None:
    values = (entrant.tournament_id, entrant.number, pack(entered.deck), entered.listed, entered.words)
    await connection.execute("INSERT OR REPLACE INTO tournament_decks VALUES (?, ?, ?, ?, ?)", values)


async def load_deck(connection: Connection, entrant: Entrant) -> EnteredDeck | None:
    """Returns None once the player has deleted their data. The caller keeps it secret."""
    query = f"SELECT deck, list, words FROM tournament_decks WHERE {_ONE}"
    row = await first_row(connection, query, entrant.tournament_id, entrant.number)
    return EnteredDeck(unpack(row[0], Deck), row[1], row[2]) if row else None


async def load_list(connection: Connection, entrant: Entrant) -> str:
    query = f"SELECT list FROM tournament_decks WHERE {_ONE}"
    row = await first_row(connection, query, entrant.tournament_id, entrant.number)
    return str(row[0]) if row else ""


async def delete_deck(connection: Connection, entrant: Entrant) -> None:
    await connection.execute(f"DELETE FROM tournament_decks WHERE {_ONE}", (entrant.tournament_id, entrant.number))
