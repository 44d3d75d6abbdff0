"""Fills a database with matches: a few are played through the service, and the rest are copies of those."""

import os
import random
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection

from bot.catalog.catalog import shipped_catalog
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.starters import starters
from bot.engine import FORMATS, Deck, Played, Rules, legal_actions, play, start
from bot.engine.actions import Concede
from bot.engine.model.events import Began
from bot.service.app import App
from bot.service.matches.challenges import Terms
from bot.service.matches.transaction import MatchTransaction
from bot.store.database import Database
from bot.store.matches.rows import Participant
from bot.store.opening import connect
from simulator.loopback.players import PlayerPair
from simulator.loopback.server import Loopback
from simulator.starting import start_from

MATCHES_A_SERVER = 100
_FIRST_USER = 1_000_000

Script = Callable[[MatchTransaction], Awaitable[None]]


def random_moves(count: int, seed: int, *, finish: bool = False) -> Script:
    async def script(tx: MatchTransaction) -> None:
        rng = random.Random(seed)
        for _ in range(count):
            action = rng.choice(legal_actions(tx.state, tx.state.to_move))
            if not play(tx.state, action).state.outcome:
                await tx.play(action)
        if finish:
            await tx.play(Concede("A"))

    return script


def whole_duel(seed: int) -> Script:
    async def script(tx: MatchTransaction) -> None:
        rng = random.Random(seed)
        while seat := tx.state.to_move:
            await tx.play(rng.choice(legal_actions(tx.state, seat)))

    return script


def long_record(count: int, seed: int) -> Script:
    """No real duel lasts 1,000 moves, so every ten it is set back to its opening. The last ten are always the same."""

    async def script(tx: MatchTransaction) -> None:
        first = tx.state
        for lap in range(1, count // 10):
            await random_moves(10, seed + lap)(tx)
            await tx.begin(Played(first, (Began(first),)))
        await random_moves(10, seed)(tx)

    return script


def opening(number: int) -> Played:
    """The formats in turn, with starter decks."""
    name, rng = list(FORMATS)[number % len(FORMATS)], random.Random(number)

    def deck() -> Deck:
        return freeze(rng.choice(starters(name)).deck, name, shipped_catalog())

    return start(Rules(name, FORMATS[name].options), (deck(), deck()), str(number))


async def originals(path: Path, plans: Sequence[tuple[Played, Script]]) -> list[int]:
    """Plays each under a clock, in a database of their own. Returns their ids."""
    database, ids = await Database.open(path), []
    try:
        matches = App(database).matches
        for number, (position, script) in enumerate(plans, 1):
            terms = Terms(1, number, position.state.rules, "3d")
            players = Participant(2 * number, "Connor"), Participant(2 * number + 1, "Amanda")
            ids.append((await start_from(matches, terms, *players, position)).match.id)
            async with matches.change(ids[-1]) as tx:
                await script(tx)
    finally:
        await database.close()
    return ids


def stock(discord: Loopback, data: Path, source: Path, copies: Sequence[int], *, text_only: bool) -> list[PlayerPair]:
    """Stores a copy of each of those originals, with its own channel and players. Returns the open ones' tables."""
    with closing(connect(data / "highlander.db")) as connection:
        connection.execute("PRAGMA journal_mode = OFF")  # only while it is filled; the bot sets its own
        connection.execute("ATTACH ? AS source", (str(source),))
        with connection:
            connection.execute("BEGIN")
            playing = dict(connection.execute("SELECT id, status = 'playing' FROM source.matches").fetchall())
            connection.execute("CREATE TEMP TABLE plan (copy INTEGER PRIMARY KEY, original, server, channel, a, b)")
            opened = server = 0
            for copy, original in enumerate(copies, 1):
                if not server or (playing[original] and opened % MATCHES_A_SERVER == 0):
                    server = discord.add_server()
                    connection.execute("INSERT INTO servers (server_id, text_only) VALUES (?, ?)", (server, text_only))
                opened += playing[original]
                channel = discord.add_channel(server) if playing[original] else discord.new_id()
                row = copy, original, server, channel, _FIRST_USER + 2 * copy, _FIRST_USER + 2 * copy + 1
                connection.execute("INSERT INTO plan VALUES (?, ?, ?, ?, ?, ?)", row)
            own = {"id": "copy", "server_id": "server", "channel_id": "channel", "offered_in": "channel"}
            own |= {"a_id": "a", "b_id": "b", "waiting_on": "CASE waiting_on WHEN a_id THEN a WHEN b_id THEN b END"}
            _copy(connection, "matches", "id", own)
            for table in ("match_entries", "match_clocks"):
                _copy(connection, table, "match_id", {"match_id": "copy"})
            query = "SELECT id, channel_id, a_id, b_id, waiting_on FROM main.matches WHERE status = 'playing'"
            found = connection.execute(f"{query} ORDER BY id").fetchall()
    with (data / "highlander.db").open("r+b") as file:
        os.fsync(file.fileno())  # or the bot's first commits would wait behind all of this
    return [_table(discord, seed, *row) for seed, row in enumerate(found)]


def _copy(connection: Connection, table: str, key: str, own: dict[str, str]) -> None:
    columns = ", ".join(own.get(row[1], row[1]) for row in connection.execute(f"PRAGMA main.table_info({table})"))
    connection.execute(
        f"INSERT INTO main.{table} SELECT {columns} FROM plan CROSS JOIN source.{table} ON {key} = original"
    )


def _table(discord: Loopback, seed: int, match: int, channel: int, a: int, b: int, mover: int) -> PlayerPair:
    button = {"type": 2, "style": 1, "label": "Your move", "custom_id": f"match:open:{match}"}
    discord.rest.create(
        channel, {"content": f"<@{mover}> **Turn 1**", "components": [{"type": 1, "components": [button]}]}
    )
    return PlayerPair(discord, channel, seed, (a, b))
