"""The table of matches, and the decks and seed of each."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.engine import Deck, Rules, Seat
from bot.store.connection import Connection, all_rows, first_row
from bot.store.matches.encoding import pack, unpack

BOT = 0
DELETED = -1


class Participant(NamedTuple):
    """A player or a judge: their user id and the name shown."""

    id: int
    name: str


class Match(Struct, frozen=True, kw_only=True):
    """A row of `matches`, which the schema explains. Its only secrets are the notes: read them through `note_of`."""

    id: int = 0
    server_id: int | None
    channel_id: int
    status: Literal["offered", "playing", "over"] = "offered"
    private: bool = False
    packed_rules: bytes
    clock: str = "none"
    a_id: int
    a_name: str
    b_id: int | None = None
    b_name: str = ""
    commitment: str = ""
    offered_in: int
    made_at: float
    moved_at: float
    entries: int = 0
    version: int = 0
    turn: int = 0
    waiting_on: int | None = None
    a_since: int = 0
    b_since: int = 0
    posted: int = 0
    message_id: int | None = None
    frozen: str = ""
    trouble: str = ""
    undo_asker: Seat | None = None
    shared_by: str = ""
    winner: Seat | None = None
    a_seen: int = 0
    b_seen: int = 0
    unapproved: str = ""
    friendly: bool = False
    a_note: str = ""
    b_note: str = ""

    @property
    def rules(self) -> Rules:
        rules: Rules = unpack(self.packed_rules, Rules)
        return rules

    @property
    def names(self) -> dict[Seat, str]:
        return {"A": self.a_name, "B": self.b_name}

    def player(self, seat: Seat) -> Participant:
        if seat == "A":
            return Participant(self.a_id, self.a_name)
        return Participant(DELETED if self.b_id is None else self.b_id, self.b_name)

    def seen(self, seat: Seat) -> int:
        return self.a_seen if seat == "A" else self.b_seen

    def note_of(self, seat: Seat | None) -> str:
        """The seat's private note, as plain text, to be shown to that seat alone. A spectator has none."""
        return {"A": self.a_note, "B": self.b_note, None: ""}[seat]

    def seat_of(self, user_id: int | None) -> Seat | None:
        if user_id == self.a_id:
            return "A"
        return "B" if user_id == self.player("B").id else None


class Deal(Struct, frozen=True):
    """What a match is dealt from. Each tuple is in seat order, with one item until the challenge is accepted."""

    secret: str
    decks: tuple[Deck, ...]
    words: tuple[str, ...]  # what each player added to the seed
    lists: tuple[str, ...] = ()  # each deck's list as JSON, for a rematch; empty where there was none
    first: Seat | None = None  # where an event's pairing says who goes first


class StoredMatch(NamedTuple):
    match: Match
    snapshot: bytes | None


_FIELDS = Match.__struct_fields__
_COLUMNS = ["rules" if field == "packed_rules" else field for field in _FIELDS]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM matches WHERE "
_SELECT_STORED = f"SELECT {', '.join(_COLUMNS)}, snapshot FROM matches WHERE "
_OF_PLAYER = (
    "id IN (SELECT id FROM matches WHERE a_id = ?1 AND {0} UNION SELECT id FROM matches WHERE b_id = ?1 AND {0})"
)


async def add(connection: Connection, match: Match) -> Match:
    marks = ", ".join("?" * (len(_COLUMNS) - 1))
    statement = f"INSERT INTO matches ({', '.join(_COLUMNS[1:])}) VALUES ({marks})"
    cursor = await connection.execute(statement, astuple(match)[1:])
    return replace(match, id=cursor.lastrowid)


async def update(
    connection: Connection, match_id: int, changes: Mapping[str, object], while_in: int | None = None
) -> None:
    """Writes only the columns named, so that a move rewrites no index. With `while_in`, only if that is its channel."""
    assert changes.keys() <= {*_COLUMNS, "snapshot"}
    if columns := ", ".join(f"{column} = ?" for column in changes):
        statement = f"UPDATE matches SET {columns} WHERE id = ? AND channel_id = coalesce(?, channel_id)"
        await connection.execute(statement, (*changes.values(), match_id, while_in))


async def delete(connection: Connection, match_id: int) -> None:
    await connection.execute("DELETE FROM matches WHERE id = ?", (match_id,))


async def by_id(connection: Connection, match_id: int) -> StoredMatch | None:
    return await _stored(connection, "id = ?", match_id)


async def playing_in(connection: Connection, channel_id: int) -> StoredMatch | None:
    return await _stored(connection, "channel_id = ? AND status = 'playing' AND NOT private", channel_id)


async def private_match(connection: Connection, user_id: int, server_id: int | None) -> StoredMatch | None:
    where = "a_id = ? AND status = 'playing' AND private AND +server_id IS ? ORDER BY id DESC"
    return await _stored(connection, where, user_id, server_id)


async def last_finished_in(connection: Connection, channel_id: int, user_id: int | None) -> StoredMatch | None:
    where = "channel_id = ? AND status = 'over' AND (NOT private OR a_id = ?) ORDER BY moved_at DESC, id DESC"
    return await _stored(connection, where, channel_id, user_id)


async def offers_in(connection: Connection, channel_id: int) -> list[Match]:
    """Returns the channel's open challenges, newest first."""
    made_here = await _matches(connection, "status = 'offered' AND offered_in = ?", channel_id)
    where = "status = 'offered' AND channel_id = ? AND offered_in != channel_id"
    for_here = await _matches(connection, where, channel_id)
    return sorted(made_here + for_here, key=lambda match: -match.id)


async def open_matches(connection: Connection, user_id: int) -> list[Match]:
    """The player's matches under way, and the challenges from and to them."""
    return await _matches(connection, _OF_PLAYER.format("status IN ('offered', 'playing')"), user_id)


async def finished_matches(connection: Connection, user_id: int, most: int = -1) -> list[Match]:
    """Returns the user's finished matches, newest first."""
    where = _OF_PLAYER.format("status = 'over'") + " ORDER BY id DESC LIMIT ?2"
    return await _matches(connection, where, user_id, most)


async def started_ids(connection: Connection) -> list[int]:
    query = "SELECT id FROM matches WHERE status != 'offered' ORDER BY id"
    return [row[0] for row in await all_rows(connection, query)]


async def delete_offers(connection: Connection, made_before: float) -> None:
    statement = "DELETE FROM matches INDEXED BY matches_offers WHERE status = 'offered' AND made_at < ?"
    await connection.execute(statement, (made_before,))


async def save_deal(connection: Connection, match_id: int, deal: Deal) -> None:
    await connection.execute("INSERT OR REPLACE INTO match_deals VALUES (?, ?)", (match_id, pack(deal)))


async def load_deal(connection: Connection, match_id: int) -> Deal | None:
    """Returns None once a player has deleted their data."""
    row = await first_row(connection, "SELECT deal FROM match_deals WHERE match_id = ?", match_id)
    deal: Deal | None = unpack(row[0], Deal) if row else None
    return deal


async def text_only(connection: Connection, server_id: int | None, user_id: int | None) -> tuple[bool, bool]:
    """Whether the server wants no pictures, and whether the user does."""
    query = (
        "SELECT (SELECT text_only FROM servers WHERE server_id = ?),"
        " EXISTS (SELECT 1 FROM text_only_players WHERE user_id = ?)"
    )
    ((server, user),) = await all_rows(connection, query, server_id, user_id)
    return bool(server), bool(user)


async def set_text_only(connection: Connection, user_id: int, wanted: bool) -> None:
    if wanted:
        await connection.execute("INSERT OR IGNORE INTO text_only_players VALUES (?)", (user_id,))
    else:
        await connection.execute("DELETE FROM text_only_players WHERE user_id = ?", (user_id,))


async def _stored(connection: Connection, where: str, *values: object) -> StoredMatch | None:
    row = await first_row(connection, f"{_SELECT_STORED}{where} LIMIT 1", *values)
    return StoredMatch(Match(**dict(zip(_FIELDS, row, strict=False))), row[-1]) if row else None


async def _matches(connection: Connection, where: str, *values: object) -> list[Match]:
    rows = await all_rows(connection, _SELECT + where, *values)
    return [Match(**dict(zip(_FIELDS, row, strict=True))) for row in rows]
