"""What is held about a user or a server, across every feature.

Each store module that owns tables has a `HOLDINGS = PersonalData(...)`. A test fails if a table belongs to none.
"""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

import bot.store
from bot.store.connection import Connection


@dataclass(frozen=True, kw_only=True)
class PersonalData:
    """Each function takes the user's or the server's id. None says that the tables hold nothing of that kind."""

    name: str  # the key in a user's export
    tables: tuple[str, ...]
    export_user: Callable[[Connection, int], object] | None  # JSON-ready, and never another player's secret
    forget_user: Callable[[Connection, int], object] | None  # a UserError refuses the whole deletion
    forget_server: Callable[[Connection, int], object] | None


@cache
def all_holdings() -> tuple[PersonalData, ...]:
    modules = (import_module(found.name) for found in pkgutil.walk_packages(bot.store.__path__, "bot.store."))
    return tuple(dict.fromkeys(module.HOLDINGS for module in modules if hasattr(module, "HOLDINGS")))


def export_user(connection: Connection, user_id: int) -> dict[str, object]:
    return {held.name: held.export_user(connection, user_id) for held in all_holdings() if held.export_user}


def forget_user(connection: Connection, user_id: int) -> None:
    _forget(connection, user_id, [held.forget_user for held in all_holdings()])


def forget_server(connection: Connection, server_id: int) -> None:
    _forget(connection, server_id, [held.forget_server for held in all_holdings()])


def _forget(connection: Connection, whose: int, steps: list[Callable[[Connection, int], object] | None]) -> None:
    connection.execute("PRAGMA defer_foreign_keys = ON")  # so that the order of the features does not matter
    for step in filter(None, steps):
        step(connection, whose)
