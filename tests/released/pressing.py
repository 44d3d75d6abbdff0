"""Starts `highlander serve` on a fixture's database, presses the recorded buttons, and notes what the bot does.

`make_fixture.py` runs this on the released code and the tests run it on today's, so it imports nothing from `bot`.
"""

import asyncio
import copy
import re
import time

from simulator.limits import readable, walk
from simulator.loopback.process import until
from simulator.loopback.rest import EPHEMERAL
from simulator.loopback.server import Loopback
from tests.released.stored import json_of, query

# Dates, Discord's timestamps and the commitments to new seeds differ from run to run.
_VARYING = re.compile(r"<t:\d+(:\w)?>|\b\d{1,2} [A-Z][a-z]+ \d{4}|\b[0-9a-f]{64}\b")
_MATCH = "SELECT id, status, version, winner, frozen != '', undo_asker, shared_by FROM matches"
_TIMES = """SELECT m.name, c.name FROM sqlite_master m JOIN pragma_table_info(m.name) c
    WHERE m.type = 'table' AND (c.name GLOB '*_at' OR c.name IN ('since', 'began', 'ended', 'whole_again'))"""


async def press_all(data, recording):
    """Returns the commands that were registered, the queued posts by channel, and the result of each press."""
    database = data / "highlander.db"
    # Challenges and requests lapse, so the fixture is made to be as new as when it was written.
    for table, column in query(database, _TIMES):
        query(database, f"UPDATE {table} SET {column} = {column} + ? WHERE {column}", time.time() - recording["now"])
    async with Loopback() as discord:
        discord.rest.acknowledge_seconds = 60
        discord.managers, discord.departed = set(recording["managers"]), set(recording["departed"])
        for server, channels in recording["servers"].items():
            discord.add_server(id=int(server))
            for channel in channels:
                discord.add_channel(int(server), id=channel)
        bot = await discord.serve(data)
        await _sent(database)
        await until(lambda: discord.commands)
        queued = {_place(discord, channel): list(map(_shown, discord.posted(channel))) for channel in discord.history}
        results = {press["name"]: await _press(discord, database, press) for press in recording["presses"]}
        await bot.stop()
        faults = discord.problems + [str(error) for error in bot.errors]
    return {"commands": list(discord.commands.values()), "queued": queued, "presses": results, "faults": faults}


async def _press(discord, database, press):
    message = copy.deepcopy(press["message"])
    channel = int(message["channel_id"])
    if not message["flags"] & EPHEMERAL:
        discord.messages[message["id"]] = message
    before, posts = _matches(database), len(discord.history[channel])
    pressed = discord.click(press["user"], message, press["id"], press["values"])
    try:
        await pressed.wait(20)
        await _sent(database)
    except TimeoutError:
        return {"answer": None}
    answer = None if pressed.data else pressed.message
    posted = [discord.messages[id] for id in discord.history[channel][posts:] if discord.messages[id] is not answer]
    return {
        "answer": _shown(answer) if answer else {"form": pressed.data["title"]},
        "deferred": pressed.deferred,
        "in place": bool(answer) and answer["id"] == message["id"],
        "posts": list(map(_shown, posted)),
        "matches": [list(row) for row in sorted(_matches(database) - before)],
        "moves": [move for row in sorted(_matches(database) - before) for move in _moves(database, row[0], before)],
    }


def _matches(database):
    return set(query(database, _MATCH))


def _moves(database, match, before):
    """The actions that were stored since `before`."""
    version = next((row[2] for row in before if row[0] == match), 0)
    sql = "SELECT actions FROM match_entries WHERE match_id = ? AND number > ? AND kind = 'move' ORDER BY number"
    return [json_of(actions).decode() for (actions,) in query(database, sql, match, version)]


async def _sent(database):
    async with asyncio.timeout(30):
        while query(database, "SELECT 1 FROM match_outbox"):  # noqa: ASYNC110
            await asyncio.sleep(0.005)


def _place(discord, channel):
    recipients = discord.channels[channel].get("recipients")
    return f"user {recipients[0]['id']}" if recipients else f"channel {channel}"


def _shown(message):
    controls = [part for part in walk(message["components"]) if "custom_id" in part]
    return {
        "text": _VARYING.sub("…", readable(message)),
        "private": bool(message["flags"] & EPHEMERAL),
        "pings": message.get("pings", []),
        "files": [file["filename"] for file in message["attachments"]],
        "controls": {part["custom_id"]: [option["value"] for option in part.get("options", ())] for part in controls},
    }
