"""How a store module says what its tables hold about users and servers."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.store.connection import Connection, all_rows

ByOwner = Callable[[Connection, int], Awaitable[object]]  # takes the user's or the server's id


@dataclass(frozen=True, kw_only=True)
class PersonalData:
    name: str  # the key in a user's export
    tables: tuple[str, ...]
    export_user: ByOwner | None = None  # JSON-ready, and never another player's secret
    # Each step is a statement whose `?` is the owner's id, or a function. A UserError refuses the whole deletion.
    forget_user: tuple[str | ByOwner, ...] = ()
    forget_server: tuple[str | ByOwner, ...] = ()


def selecting(query: str) -> ByOwner:
    """Returns an exporter that gives the query's rows as dicts. Its one `?` is the owner's id."""

    async def export(connection: Connection, owner_id: int) -> object:
        return [dict(row) for row in await all_rows(connection, query, owner_id)]

    return export
