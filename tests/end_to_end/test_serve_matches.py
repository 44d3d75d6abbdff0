"""Live matches on the real process, while Discord, the disk or the database is in trouble."""

import asyncio
import errno
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import pytest

from bot.terminal.cli import main
from simulator.loopback.consistency import delivered, discrepancies, query
from simulator.loopback.kills import moves_made
from simulator.loopback.players import PlayerPair
from simulator.loopback.process import until
from simulator.loopback.server import Loopback

POST, CALLBACK = "/channels/*/messages", "/interactions/*/callback"
DAY = 86400

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="signals, mounts and limits")


async def pairs_for(discord, count, server=None, **options):
    pairs = [PlayerPair(discord, discord.add_channel(server or discord.server), n, merciful=True) for n in range(count)]
    discord.managers.add(1)
    await discord.slash(1, pairs[0].channel, "setup", text_only=True)
    return [await pair.challenge(**options) for pair in pairs]


async def keep_playing(pair):
    while await pair.tap():  # noqa: ASYNC110
        await asyncio.sleep(0.05)


async def test_a_whole_duel_is_played_from_the_challenge_to_its_end(discord, tmp_path):
    await discord.serve(tmp_path)
    pair, players = await PlayerPair(discord, discord.channel).challenge(), set()
    attacks = (
        "Thrust",
        *(f"{row} {side} Attack" for row in ("Upper", "Middle", "Lower") for side in ("Left", "Right")),
    )
    async with asyncio.timeout(120):
        while not (await pair.open()).over:
            # Nobody defends, so that the duel is over before the players reach their rate limit.
            pair.choose("Take") or pair.choose(attacks) or pair.choose("End turn")
            await pair.tap()
            players.add(pair.mover)
    await delivered(tmp_path)
    assert players == set(pair.users)
    ((status, winner),) = query(tmp_path, "SELECT status, iif(winner = 'A', a_name, b_name) FROM matches")
    assert status == "over"
    assert f"{winner} wins" in pair.boards[-1]["content"]
    assert await discrepancies(tmp_path, [pair]) == []


async def test_each_ping_arrives_once_whatever_discord_answers(discord, tmp_path):
    await discord.serve(tmp_path)
    troubles = [
        {"status": 429, "times": 3},
        {"status": 502},
        {"status": 503},  # discord.py does not try this one again, so the outbox must
        {"status": 502, "applied": True},
        {"status": 503, "applied": True},
    ]
    pairs = await pairs_for(discord, len(troubles))
    faults = [
        discord.fail("POST", f"/channels/{t.channel}/messages", **how) for t, how in zip(pairs, troubles, strict=True)
    ]
    for pair in pairs:
        await pair.play_turn()
    await delivered(tmp_path)
    assert not any(fault.times for fault in faults)
    assert discord.rest.repeats_dropped == 2
    assert await discrepancies(tmp_path, pairs) == []


async def test_one_matchs_trouble_costs_no_move_and_stops_no_other(discord, tmp_path):
    bot = await discord.serve(tmp_path)
    expired, resumed, locked, deleted, damaged = pairs = await pairs_for(discord, 5)
    for pair in pairs:
        await pair.open()

    # The token expires before the answer. The move stands, and tapping again does not make it twice.
    discord.fail("POST", CALLBACK, 404, code=10062)
    unanswered = asyncio.create_task(expired.tap())
    await bot.logged("The interaction expired")
    unanswered.cancel()
    assert "The match has moved on" in (await expired.tap()).text

    discord.gateway.drop()
    assert (await resumed.tap()).moved
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)

    await delivered(tmp_path)
    with closing(sqlite3.connect(tmp_path / "highlander.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "database is busy, so nothing was changed" in (await locked.tap()).text
        assert "Your hand" in (await discord.click(locked.mover, locked.boards[-1], "Your move")).text
    assert (await locked.tap()).moved

    # The channel goes between the move and its ping.
    discord.fail("POST", f"/channels/{deleted.channel}/messages", 404, code=10003)
    await deleted.play_turn()
    (waiting,) = set(deleted.users) - {deleted.mover}
    letters = int(discord.dm_channel(waiting)["id"])
    await until(lambda: discord.posted(letters))
    assert "channel has been deleted" in discord.posted(letters)[0]["content"]
    await delivered(tmp_path)
    del discord.channels[deleted.channel]
    moved = PlayerPair(discord, discord.add_channel(discord.server), users=deleted.users, merciful=True)
    await discord.slash(waiting, moved.channel, "match move", number=deleted.match)
    assert (await (await moved.open()).tap()).moved
    assert (moved.match, moved.mover) == (deleted.match, waiting)

    query(tmp_path, "UPDATE matches SET snapshot = x'00' WHERE id = ?", damaged.match)
    query(tmp_path, "UPDATE match_entries SET events = x'00' WHERE match_id = ?", damaged.match)
    assert "cannot be read" in (await damaged.tap()).text
    await bot.kill()
    await discord.serve(tmp_path)
    assert "cannot be read" in (await damaged.tap()).text
    for pair in pairs[:3]:
        await pair.play_turn()
    await delivered(tmp_path)
    assert await discrepancies(tmp_path, pairs[:3]) == []


@pytest.fixture(params=["small disk", "file size limit"])
def cramped(request, tmp_path):
    """A data folder, and a context in which a process can write nothing more to it."""
    (data := tmp_path / "data").mkdir()

    @contextmanager
    def limited(pid):
        import resource

        before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, before[1]))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)

    @contextmanager
    def filled(pid):
        query(data, "PRAGMA wal_checkpoint(TRUNCATE)")  # or its log would have room to spare
        with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
            (data / "ballast").write_bytes(bytes(64 << 20))
        yield
        (data / "ballast").unlink()

    if request.param == "file size limit":
        yield data, limited
        return
    if os.geteuid() or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", data]).returncode:
        pytest.skip("may not mount a disk")
    yield data, filled
    subprocess.run(["umount", "--lazy", data], check=True)


async def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(cramped, discord):
    data, full = cramped
    bot = await discord.serve(data)
    (pair,) = await pairs_for(discord, 1)
    await pair.play_turn()
    await pair.open()
    await delivered(data)
    await bot.logged("The judge is warm")
    stored = query(data, "SELECT entries FROM matches")
    with full(bot.pid):
        assert "is full" in (await pair.tap()).text
        assert "Your hand" in (await discord.click(pair.mover, pair.boards[-1], "Your move")).text
        assert "Pending Attack" in (await discord.slash(1, pair.channel, "rule", query="pending attack damage")).text
    assert query(data, "SELECT entries FROM matches") == stored
    assert (await pair.tap()).moved
    await pair.play_turn()
    await delivered(data)
    assert await discrepancies(data, [pair]) == []
    assert query(data, "PRAGMA integrity_check") == [("ok",)]


async def test_sigterm_answers_the_moves_in_flight_and_sends_their_pings(discord, tmp_path):
    bot = await discord.serve(tmp_path)
    pairs = await pairs_for(discord, 4)
    for pair in pairs:
        while not (await pair.open()).choose("End turn"):
            await pair.tap()
    await delivered(tmp_path)
    slow = discord.fail("POST", CALLBACK, delay=0.3, times=len(pairs))
    discord.fail("POST", POST, delay=0.6, times=len(pairs))
    taps = asyncio.gather(*(pair.tap() for pair in pairs))
    await until(lambda: not slow.times)
    assert await bot.stop() == 0
    assert all(call.moved for call in await taps)
    assert query(tmp_path, "SELECT * FROM match_outbox") == []
    assert await discrepancies(tmp_path, pairs) == []


async def test_a_backup_taken_in_mid_play_restores_to_matches_that_go_on(discord, tmp_path, monkeypatch, capsys):
    data, backup = tmp_path / "data", str(tmp_path / "backup.zip")
    bot = await discord.serve(data)
    pairs = await pairs_for(discord, 4)
    players = asyncio.gather(*map(keep_playing, pairs))
    await until(lambda: moves_made(pairs) > 10)
    before = {pair.match: len(pair.acknowledged) for pair in pairs}
    assert await asyncio.to_thread(main, ["backup", backup]) == 0
    after = moves_made(pairs)
    await until(lambda: moves_made(pairs) > after + 10)
    await bot.kill()
    players.cancel()
    with suppress(asyncio.CancelledError):
        await players

    assert main(["restore", backup]) == 0
    monkeypatch.setenv("DISCORD_TOKEN", discord.token)
    assert await asyncio.to_thread(main, ["doctor"]) == 0
    assert "4 stored, and each replays" in capsys.readouterr().out
    restored = dict(query(data, "SELECT id, entries - 1 FROM matches"))
    assert all(restored[match] >= count for match, count in before.items())
    assert sum(restored.values()) < moves_made(pairs)

    # Discord still knows the nonces of the pings that the restore undid, and must not take new ones for those.
    await discord.serve(data)
    await delivered(data)
    for pair in pairs:
        ((pair.mover,),) = query(data, "SELECT waiting_on FROM matches WHERE id = ?", pair.match)
        boards = len(pair.boards)
        await pair.reopen()
        await pair.play_turn()
        await delivered(data)
        assert len(pair.boards) == boards + 1


async def test_two_shard_processes_send_no_ping_or_reminder_twice(tmp_path):
    async with Loopback(shards=2) as discord:
        discord.rest.acknowledge_seconds = 60
        discord.rest.nonce_seconds = 0  # so that nothing sent twice is hidden
        servers = [discord.add_server(shard) for shard in (0, 1)]

        async def serve_both():
            shards = [{"HIGHLANDER_SHARD_COUNT": "2", "HIGHLANDER_SHARD_IDS": shard} for shard in "01"]
            return await asyncio.gather(*(discord.serve(tmp_path, **shard) for shard in shards))

        bots = await serve_both()
        pairs = [pair for server in servers for pair in await pairs_for(discord, 3, server, clock="3d")]
        for _ in range(3):
            await asyncio.gather(*(pair.play_turn() for pair in pairs))
        await delivered(tmp_path)
        assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
        posted = [len(discord.posted(pair.channel)) for pair in pairs]

        # A day goes by with both shards up and nobody moving.
        query(tmp_path, "UPDATE match_clocks SET since = since - ?1, due_at = due_at - ?1", DAY + 60)
        for shard in (0, 1):
            query(tmp_path, "INSERT INTO uptime VALUES (2, ?, ?, ?)", shard, time.time() - 2 * DAY, time.time())
        bots = await serve_both()
        await until(lambda: query(tmp_path, "SELECT min(told) FROM match_clocks") == [(1,)])
        await delivered(tmp_path)
        assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]
        for pair, count in zip(pairs, posted, strict=True):
            (reminder,) = discord.posted(pair.channel)[count:]
            assert reminder["pings"] == pair.boards[-1]["pings"]
        assert await discrepancies(tmp_path, pairs) == []
        assert [error for bot in discord.processes for error in bot.errors] == discord.problems == []
