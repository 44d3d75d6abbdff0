"""Kills `highlander serve` again and again under live matches, and checks the database after each restart."""

import asyncio
import random
from dataclasses import dataclass, field

from bot.service.matches.audit import check_matches
from bot.settings import Settings
from simulator.loopback.consistency import delivered, discrepancies, query
from simulator.loopback.players import PlayerPair
from simulator.loopback.process import until
from simulator.loopback.server import Loopback

_FORMATS = ("type2", "classic", "master")


@dataclass
class KillReport:
    """What a run of kills counted, and the problems that it found."""

    kills: int = 0  # under live matches
    early_kills: int = 0  # besides those: while it was starting, or sending its outbox
    moves: int = 0
    unanswered: int = 0  # moves that were stored, though the kill came before their answer
    pings: int = 0
    late_pings: int = 0  # pings sent after a restart
    repeats: int = 0  # those of them that had arrived already, and that Discord dropped by their nonce
    matches: int = 0
    finished: int = 0
    problems: list[str] = field(default_factory=list)


async def kill_rounds(data, rounds, *, seed=0, width=8, progress=lambda report: None):
    """Plays `width` matches at once and kills the bot `rounds` times. It stops at the first problem."""
    rng, report, pairs = random.Random(seed), KillReport(), []
    async with Loopback() as discord:
        servers = [discord.add_server() for _ in range(2)]
        discord.managers.add(1)
        discord.rest.acknowledge_seconds = 60
        discord.rest.latency = lambda: rng.uniform(0, 0.02)  # so that kills also fall between a request and its receipt
        bot = await discord.serve(data)
        await discord.slash(1, discord.add_channel(servers[0]), "setup", text_only=True)

        async def new_pair():
            pairs.append(pair := PlayerPair(discord, discord.add_channel(rng.choice(servers)), rng.random()))
            live.append(pair)
            return await pair.challenge(rng.choice(_FORMATS), clock=rng.choice(("none", "3d")))

        async def keep_playing(pair):
            while True:
                pair = pair or await new_pair()
                while await pair.tap():  # noqa: ASYNC110
                    await asyncio.sleep(rng.uniform(0, 0.01))
                pair = None

        live = []
        while report.kills < rounds and not report.problems:
            live = [pair for pair in live if pair.boards and not pair.over]
            before = moves_made(pairs)
            async with asyncio.TaskGroup() as group:
                players = [group.create_task(keep_playing(pair)) for pair in live + [None] * (width - len(live))]
                await until(lambda before=before: moves_made(pairs) > before, 60)
                await asyncio.sleep(rng.uniform(0, 1))
                await bot.kill()
                await asyncio.sleep(0.05)  # what was on its way still arrives
                for player in players:
                    player.cancel()
            report.kills += 1
            posts = discord.rest.requests["POST /channels/*/messages"]
            if rng.random() < 0.2:
                await _kill_early(discord, data, rng)
                report.early_kills += 1
            bot = await discord.serve(data)
            await delivered(data)
            report.late_pings += discord.rest.requests["POST /channels/*/messages"] - posts
            report.problems += await discrepancies(data, live)
            # Otherwise the guard against crash loops would stop a long run.
            query(data, "DELETE FROM login_allowance")
            progress(report)

        report.problems = report.problems or await discrepancies(data, pairs)
        report.problems += discord.problems + [str(error) for process in discord.processes for error in process.errors]
        report.moves, report.repeats = moves_made(pairs), discord.rest.repeats_dropped
        report.unanswered = query(data, "SELECT count(*) FROM match_entries WHERE kind = 'move'")[0][0] - report.moves
        report.pings = sum(len(pair.boards) for pair in pairs)
        report.matches, report.finished = sum(bool(t.boards) for t in pairs), sum(t.over for t in pairs)
    if query(data, "PRAGMA integrity_check") != [("ok",)]:
        report.problems.append("the database is damaged")
    if not report.problems:
        await check_matches(Settings(data=data))
    return report


async def _kill_early(discord, data, rng):
    bot = await discord.start(data)
    if rng.random() < 0.5:
        await asyncio.sleep(rng.uniform(0, 1.5))
    else:
        await bot.logged("Ready")
        await asyncio.sleep(rng.uniform(0, 0.1))
    await bot.kill()


def moves_made(pairs):
    return sum(len(pair.acknowledged) for pair in pairs)
