"""SIGKILL under live matches. `python -m benchmarks.kills` is the same for 200 rounds."""

import shutil

from bot.engine.actions import Concede
from bot.store.matches.encoding import pack
from simulator.loopback.consistency import delivered, discrepancies, query
from simulator.loopback.kills import kill_rounds
from simulator.loopback.players import PlayerPair
from simulator.loopback.process import until

POST = "/channels/*/messages"


async def test_kills_at_random_moments_lose_nothing_and_repeat_nothing(tmp_path):
    report = await kill_rounds(tmp_path, 3, seed=1, width=4)
    assert report.problems == []
    assert report.kills == 3 <= report.moves


async def test_a_ping_caught_by_a_kill_arrives_once_after_a_short_or_a_long_outage(discord, tmp_path):
    bot = await discord.serve(tmp_path)
    pairs = [
        await (await PlayerPair(discord, discord.add_channel(discord.server)).challenge()).open() for _ in range(4)
    ]
    await delivered(tmp_path)
    for pair, arrives in zip(pairs, (True, False) * 2, strict=True):
        caught = discord.fail("POST", f"/channels/{pair.channel}/messages", 502, delay=600, applied=arrives)
        await pair.play_turn()
        await until(lambda caught=caught: not caught.times)
    await bot.kill()
    # For the last two it has been so long that Discord has forgotten the nonce, which this also changes.
    query(tmp_path, "UPDATE match_outbox SET queued_at = queued_at - 3600 WHERE match_id > 2")

    await discord.serve(tmp_path)
    await delivered(tmp_path)
    assert [len(pair.boards) for pair in pairs] == [2] * 4
    assert await discrepancies(tmp_path, pairs) == []
    assert (discord.rest.repeats_dropped, discord.rest.requests[f"GET {POST}"]) == (1, 2)


async def test_the_consistency_check_notices_each_kind_of_fault(discord, tmp_path):
    data, earlier = tmp_path / "data", tmp_path / "earlier"
    bot = await discord.serve(data)
    pair = await PlayerPair(discord, discord.channel, merciful=True).challenge()
    await pair.play_turn()
    await delivered(data)
    earlier.mkdir()
    query(data, "VACUUM INTO ?", str(earlier / "highlander.db"))
    await pair.play_turn()
    await delivered(data)
    await bot.stop()

    async def found(folder=data):
        return " ".join(await discrepancies(folder, [pair]))

    assert await found() == ""
    assert "lost: the acknowledged move" in await found(earlier)
    assert "lost: it was shown" in await found(tmp_path / "empty")

    pair.pressed.remove(last := max(pair.pressed))
    assert "applied twice" in await found()
    pair.pressed.add(last)

    history = discord.history[pair.channel]
    history.append(history[-1])
    assert "ping repeated" in await found()
    ping = history.pop(), history.pop()
    assert "ping missing" in await found()
    history.append(ping[0])

    for number, change in enumerate(("events = x'00'", f"actions = x'{pack([Concede('A')]).hex()}'")):
        damaged = shutil.copytree(data, tmp_path / str(number))
        query(damaged, f"UPDATE match_entries SET {change} WHERE number = 2")
        assert "does not replay" in await found(damaged)
