"""Several processes on one database."""

import asyncio
from contextlib import closing

from bot.catalog.playable import library
from bot.engine.notation import read_duel
from bot.service.app import App
from bot.service.clocks.limits import DAY
from bot.service.matches.challenges import Terms
from bot.store.database import Database
from bot.store.matches.rows import Participant
from bot.store.opening import connect
from simulator.loopback.server import Loopback
from simulator.starting import start_from


async def day_old_matches(path, places):
    """A match with no time limit in each (server, channel), whose first reminder is due. Participant 2n+1 must move."""
    database = await Database.open(path)
    opening = read_duel("A hand: Thrust", library()).opening
    matches = App(database, lambda: 0).matches
    for n, place in enumerate(places):
        await start_from(
            matches,
            Terms(*place, opening.state.rules),
            Participant(2 * n + 1, "a"),
            Participant(2 * n + 2, "b"),
            opening,
        )
    await database.write(lambda connection: connection.execute("DELETE FROM match_outbox"))
    await database.write(lambda connection: connection.execute("UPDATE match_clocks SET waited = ?", (DAY,)))
    await database.close()


def count(path, query):
    with closing(connect(path)) as connection:
        return connection.execute(f"SELECT count(*) FROM {query}").fetchone()[0]


async def test_two_that_both_claim_a_shard_queue_each_reminder_once(tmp_path):
    await day_old_matches(path := tmp_path / "highlander.db", [(1, channel) for channel in range(20)])
    databases = [await Database.open(path) for _ in range(2)]
    keepers = [App(database, lambda: DAY).timekeeper for database in databases]
    await asyncio.gather(*(keeper.tick(1, lambda server: True) for keeper in keepers))
    for database in databases:
        await database.close()
    assert count(path, "match_outbox") == 20


async def test_two_shard_processes_send_each_reminder_once_even_after_sigkill(tmp_path):
    path = tmp_path / "highlander.db"
    async with Loopback(shards=2) as discord:
        servers = [discord.add_server(shard) for shard in (0, 1)]
        places = [(server, discord.add_channel(server)) for server in servers for _ in range(3)]
        await day_old_matches(path, places)

        async def serve(shard, told):
            bot = await discord.serve(tmp_path, HIGHLANDER_SHARD_COUNT="2", HIGHLANDER_SHARD_IDS=str(shard))
            async with asyncio.timeout(20):
                while count(path, "match_clocks WHERE told") < told or count(path, "match_outbox"):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            return bot

        first = await serve(0, 3)
        assert [len(discord.posted(channel)) for _, channel in places] == [1, 1, 1, 0, 0, 0]
        await first.kill()
        await asyncio.gather(serve(0, 3), serve(1, 6))
        pings = [[list(message["pings"]) for message in discord.posted(channel)] for _, channel in places]
        assert pings == [[[2 * n + 1]] for n in range(6)]
        assert not any(bot.errors for bot in discord.processes)
    assert count(path, "(SELECT DISTINCT shard FROM uptime WHERE shard_count = 2)") == 2
