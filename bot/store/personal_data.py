"""How a store module says what its tables hold about users and servers."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.store.connection import Connection

ByOwner = Callable[[Connection, int], Awaitable[object]]  # takes the user's or the server's id


@dataclass(frozen=True, kw_only=True)
class PersonalData:
    name: str  # the key in a user's export
    tables: tuple[str, ...]
    export_user: ByOwner | None = None  # JSON-ready, and never another player's secret
    forget_user: ByOwner | None = None  # a UserError refuses the whole deletion
    forget_server: ByOwner | None = None
