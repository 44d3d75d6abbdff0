"""A discord.py bot that does only what any referee must: commit each move, send a whole panel, and ping.

It has no game. Its messages are real ones that are ready beforehand, in the file that its argument names. It commits,
and collects garbage, as cheaply as the real bot does. It runs only against a loopback.
"""

import gc
import itertools
import json
import os
import sys
import traceback
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.store.database import Database

_SNAPSHOT_BYTES = 3700
_TABLE = "CREATE TABLE moves (channel INTEGER PRIMARY KEY, snapshot BLOB)"
_recorded = json.loads(Path(sys.argv[1]).read_text())

Route.BASE = os.environ["DISCORD_API_BASE"]
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None, guild_ready_timeout=0.5)


@client.event
async def on_ready() -> None:
    print(json.dumps({"level": "INFO", "message": "Ready"}), flush=True)


@client.event
async def on_error(event: str, *_: object) -> None:
    traceback.print_exc()


class _RecordedView(discord.ui.View):
    def __init__(self, message: dict) -> None:
        super().__init__(timeout=None)
        self._recorded, self._flags = message["components"], message["flags"]
        self.stop()

    def has_components_v2(self) -> bool:
        return bool(self._flags & discord.MessageFlags.components_v2.flag)

    def to_components(self) -> list[dict]:
        return self._recorded


def _ready(message: dict) -> dict:
    embeds = list(map(discord.Embed.from_dict, message["embeds"]))
    return {"content": message["content"] or None, "embeds": embeds, "view": _RecordedView(message)}


@client.event
async def setup_hook() -> None:
    client.panels = itertools.cycle([_ready(message) for message in _recorded["panels"]])
    client.boards = itertools.cycle([_ready(message) for message in _recorded["boards"]])
    client.database = await Database.open(Path("no_game.db"))
    await client.database.write(lambda connection: connection.execute(_TABLE))
    gc.freeze()
    gc.set_threshold(10_000)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if not interaction.message.flags.ephemeral:
        await interaction.response.send_message(**next(client.panels), ephemeral=True)
        # A turn begins with this tap and ends with a ping, so there are as many of each.
        await client.get_partial_messageable(interaction.channel_id).send(**next(client.boards))
        return
    row = interaction.channel_id, interaction.id.to_bytes(_SNAPSHOT_BYTES)
    async with client.database.writing(brief=True) as connection:
        await connection.execute("REPLACE INTO moves VALUES (?, ?)", row)
    await interaction.response.edit_message(**next(client.panels))


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
