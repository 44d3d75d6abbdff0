"""`highlander serve` as a real process, against the loopback Discord."""

import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from bot.service import logins
from bot.store.database import Database
from bot.store.opening import connect
from bot.terminal.cli import main
from simulator.loopback.process import until
from simulator.loopback.server import Loopback

ALICE, BOB = 1001, 1002
CALLBACK = "/interactions/*/callback"


@pytest.fixture
def discord(discord):
    discord.managers.add(ALICE)
    return discord


def test_without_a_token_it_says_in_three_lines_how_to_get_one(capsys):
    assert main(["serve"]) == 2
    said = capsys.readouterr().err
    assert len(said.splitlines()) == 3
    assert "discord.com/developers" in said


async def test_it_gives_a_ruling(discord, tmp_path):
    bot = await discord.serve(tmp_path, HIGHLANDER_METRICS="on", HIGHLANDER_LOG_LEVEL="debug")
    ruling = await discord.slash(ALICE, discord.channel, "rule", query="pending attack damage")
    assert "Pending Attack Damage" in ruling.text
    assert f"oauth2/authorize?client_id={discord.bot_user['id']}" in bot.output
    assert "rule" in discord.commands
    assert await bot.get("/health") == (200, '{"status": "ok"}')
    assert 'highlander_interactions_total{type="application_command"} 1.0' in (await bot.get("/metrics"))[1]
    assert await bot.stop() == 0


async def test_it_rides_out_trouble_at_discord(discord, tmp_path):
    bot = await discord.serve(tmp_path)
    assert (await bot.get("/metrics"))[0] == 404

    # An interaction sent while the gateway is down is answered after the resume, with no new login.
    discord.gateway.drop()
    assert "Master" in (await discord.slash(ALICE, discord.channel, "setup", format="master")).text
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)

    for status in (429, 502):
        fault = discord.fail("PATCH", "/webhooks/*", status)
        export = await discord.slash(status, discord.channel, "privacy export")
        assert (fault.times, len(export.message["attachments"])) == (0, 1)

    # The answer arrives but its receipt does not, so discord.py sends it again.
    discord.fail("POST", CALLBACK, 502, applied=True)
    saved = await discord.slash(ALICE, discord.channel, "setup", format="classic")
    assert "Classic" in saved.text
    await until(lambda: "Discord had trouble" in saved.text)

    discord.fail("PATCH", "/webhooks/*", 401, code=50027)
    discord.slash(BOB, discord.channel, "privacy export")
    await bot.logged("The interaction expired")

    with closing(sqlite3.connect(tmp_path / "highlander.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = discord.slash(ALICE, discord.channel, "setup", format="type2")
        assert "Classic" in (await discord.slash(ALICE, discord.channel, "setup")).text
        assert "database is busy" in (await refused).text

    # A session that Discord has forgotten needs a new login.
    discord.gateway.drop(resumable=False)
    await until(lambda: sum(event["message"].startswith("Disconnected") for event in bot.log) == 2)
    assert await bot.get("/health") == (503, '{"status": "disconnected"}')
    await until(lambda: discord.gateway.identifies == 2)
    assert "Classic" in (await discord.slash(ALICE, discord.channel, "setup")).text
    assert (await bot.get("/health"))[0] == 200


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGTERM")
async def test_sigterm_finishes_what_is_in_flight_and_gives_up_on_what_hangs(discord, tmp_path):
    bot = await discord.serve(tmp_path)
    hang = discord.fail("PATCH", "/webhooks/*", delay=600)
    discord.slash(BOB, discord.channel, "privacy export")
    await until(lambda: not hang.times)
    slow = discord.fail("POST", CALLBACK, delay=0.5)
    export = discord.slash(ALICE, discord.channel, "privacy export")
    await until(lambda: not slow.times)
    bot.terminate()
    await bot.logged("Stopping")
    assert "restarting" in (await discord.slash(ALICE, discord.channel, "setup", format="master")).text
    assert (await export).message["attachments"]
    assert await bot.exit_code() == 0
    assert (await bot.logged("Stopped waiting"))["unfinished"] == 1


async def test_two_shard_processes_share_a_database_and_what_was_answered_survives_sigkill(tmp_path):
    async with Loopback(shards=2) as discord:
        discord.managers.add(ALICE)
        channels = [discord.add_channel(discord.add_server(shard)) for shard in (0, 1)]
        shard = [{"HIGHLANDER_SHARD_COUNT": "2", "HIGHLANDER_SHARD_IDS": str(n)} for n in (0, 1)]
        bots = [await discord.start(tmp_path, **settings) for settings in shard]
        for bot, channel, format in zip(bots, channels, ("master", "classic"), strict=True):
            assert (await bot.logged("Ready"))["servers"] == 1
            await discord.slash(ALICE, channel, "setup", format=format)
        await bots[0].kill()
        assert await bots[0].exit_code() == -signal.SIGKILL
        await discord.serve(tmp_path, **shard[0])
        assert "Master" in (await discord.slash(ALICE, channels[0], "setup")).text
        assert "Classic" in (await discord.slash(ALICE, channels[1], "setup")).text
        assert discord.rest.requests["PUT /applications/*/commands"] == 1
        assert [bot.errors for bot in discord.processes] == [[], [], []]
    with closing(connect(tmp_path / "highlander.db")) as connection:
        assert connection.execute("SELECT count(*) FROM servers WHERE left_at IS NULL").fetchone()[0] == 2


async def test_what_the_host_must_fix_is_said_plainly(discord, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        cases = {
            "refused DISCORD_TOKEN": {"DISCORD_TOKEN": "wrong"},
            "Cannot reach Discord": {"DISCORD_API_BASE": f"http://127.0.0.1:{deaf.getsockname()[1]}"},
            "refused the shard": {"HIGHLANDER_SHARD_COUNT": "3", "HIGHLANDER_SHARD_IDS": "2"},
        }
        for message, settings in cases.items():
            bot = await discord.start(tmp_path, **settings)
            assert await bot.exit_code() == 2
            assert message in bot.lines[-1]


async def test_the_hosts_gateway_is_used_whatever_discord_advises(discord, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        working, discord.gateway_url = discord.gateway_url, f"ws://127.0.0.1:{deaf.getsockname()[1]}"
        bot = await discord.serve(tmp_path, DISCORD_GATEWAY_URL=working)
    assert discord.gateway.identifies == 1
    assert "voice" not in bot.output


async def test_an_unreachable_gateway_is_retried_and_shows_in_the_health_check(discord, tmp_path):
    discord.gateway.reachable = False
    bot = await discord.start(tmp_path)
    assert "Retrying" in (await bot.logged("Failed to connect"))["message"]
    assert await bot.get("/health") == (503, '{"status": "starting"}')
    assert await bot.stop() == 0


async def test_a_crash_loop_waits_instead_of_logging_in(discord, tmp_path):
    async with Database.opened(tmp_path / "highlander.db") as database, database.writing() as connection:
        for _ in range(logins.BURST - 1):
            await logins.seconds_until_login(connection, time.time(), spend=True)
    await (await discord.serve(tmp_path)).kill()
    await (await discord.start(tmp_path)).logged("Too many logins")
    discord.rest.logins_left = 10
    await (await discord.start(tmp_path / "fresh")).logged("Discord has few logins left")
    assert discord.gateway.identifies == 1
