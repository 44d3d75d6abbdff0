"""Kills `highlander serve` again and again under live matches, and checks the books after each restart."""

import asyncio
import random
from dataclasses import dataclass, field

from bot.service.matches.audit import check_matches
from bot.settings import Settings
from simulator.loopback.players import Table
from simulator.loopback.process import until
from simulator.loopback.reckoning import delivered, discrepancies, query
from simulator.loopback.server import Loopback

_FORMATS = ("type2", "classic", "master")


@dataclass
class Tally:
    kills: int = 0  # under live matches
    early_kills: int = 0  # besides those: while it was starting, or sending what it owed
    moves: int = 0
    unanswered: int = 0  # moves that were stored, though the kill came before their answer
    pings: int = 0
    owed: int = 0  # pings sent after a restart
    repeats: int = 0  # those of them that had arrived already, and that Discord dropped by their nonce
    matches: int = 0
    finished: int = 0
    problems: list[str] = field(default_factory=list)


async def kill_rounds(data, rounds, *, seed=0, width=8, progress=lambda tally: None):
    """`width` matches are played at once. It stops at the first round that finds a problem."""
    rng, tally, tables = random.Random(seed), Tally(), []
    async with Loopback() as discord:
        servers = [discord.add_server() for _ in range(2)]
        discord.managers.add(1)
        discord.rest.acknowledge_seconds = 60
        discord.rest.latency = lambda: rng.uniform(0, 0.02)  # so that kills also fall between a request and its receipt
        bot = await discord.serve(data)
        await discord.slash(1, discord.add_channel(servers[0]), "setup", text_only=True)

        async def new_table():
            tables.append(table := Table(discord, discord.add_channel(rng.choice(servers)), rng.random()))
            live.append(table)
            return await table.challenge(rng.choice(_FORMATS), clock=rng.choice(("none", "3d")))

        async def keep_playing(table):
            while True:
                table = table or await new_table()
                while await table.tap():  # noqa: ASYNC110
                    await asyncio.sleep(rng.uniform(0, 0.01))
                table = None

        live = []
        while tally.kills < rounds and not tally.problems:
            live = [table for table in live if table.boards and not table.over]
            before = moves_made(tables)
            async with asyncio.TaskGroup() as group:
                players = [group.create_task(keep_playing(table)) for table in live + [None] * (width - len(live))]
                await until(lambda before=before: moves_made(tables) > before, 60)
                await asyncio.sleep(rng.uniform(0, 1))
                await bot.kill()
                await asyncio.sleep(0.05)  # what was on its way still arrives
                for player in players:
                    player.cancel()
            tally.kills += 1
            posts = discord.rest.requests["POST /channels/*/messages"]
            if rng.random() < 0.2:
                await _kill_early(discord, data, rng)
                tally.early_kills += 1
            bot = await discord.serve(data)
            await delivered(data)
            tally.owed += discord.rest.requests["POST /channels/*/messages"] - posts
            tally.problems += discrepancies(data, live)
            query(
                data, "DELETE FROM login_allowance"
            )  # or the guard against crash loops would, rightly, stop a long soak
            progress(tally)

        tally.problems = tally.problems or discrepancies(data, tables)
        tally.problems += discord.problems + [str(error) for process in discord.processes for error in process.errors]
        tally.moves, tally.repeats = moves_made(tables), discord.rest.repeats_dropped
        tally.unanswered = query(data, "SELECT count(*) FROM match_entries WHERE kind = 'move'")[0][0] - tally.moves
        tally.pings = sum(len(table.boards) for table in tables)
        tally.matches, tally.finished = sum(bool(t.boards) for t in tables), sum(t.over for t in tables)
    if query(data, "PRAGMA integrity_check") != [("ok",)]:
        tally.problems.append("the database is damaged")
    if not tally.problems:
        check_matches(Settings(data=data))
    return tally


async def _kill_early(discord, data, rng):
    bot = await discord.start(data)
    if rng.random() < 0.5:
        await asyncio.sleep(rng.uniform(0, 1.5))
    else:
        await bot.logged("Ready")
        await asyncio.sleep(rng.uniform(0, 0.1))
    await bot.kill()


def moves_made(tables):
    return sum(len(table.acknowledged) for table in tables)
