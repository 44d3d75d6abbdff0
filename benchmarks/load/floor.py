"""A discord.py bot that does only what any referee must: commit each move, send a whole panel, and ping.

It has no game. Its messages are real ones that are ready beforehand, in the file that its argument names.
"""

import itertools
import json
import sys
from pathlib import Path

import discord

from benchmarks.load.baseline import client, run
from bot.store.database import Database

_SNAPSHOT_BYTES = 3700
_TABLE = "CREATE TABLE moves (channel INTEGER PRIMARY KEY, snapshot BLOB)"
_recorded = json.loads(Path(sys.argv[1]).read_text())


class _RecordedView(discord.ui.View):
    def __init__(self, components: list[dict]) -> None:
        super().__init__(timeout=None)
        self._recorded = components
        self.stop()

    def to_components(self) -> list[dict]:
        return self._recorded


def _ready(message: dict) -> dict:
    embeds = list(map(discord.Embed.from_dict, message["embeds"]))
    return {"content": message["content"], "embeds": embeds, "view": _RecordedView(message["components"])}


@client.event
async def setup_hook() -> None:
    client.panels = itertools.cycle([_ready(message) for message in _recorded["panels"]])
    client.boards = itertools.cycle([_ready(message) for message in _recorded["boards"]])
    client.database = await Database.open(Path("floor.db"))
    await client.database.write(lambda connection: connection.execute(_TABLE))


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if not interaction.message.flags.ephemeral:
        await interaction.response.send_message(**next(client.panels), ephemeral=True)
        # A turn begins with this tap and ends with a ping, so there are as many of each.
        await client.get_partial_messageable(interaction.channel_id).send(**next(client.boards))
        return
    row = interaction.channel_id, interaction.id.to_bytes(_SNAPSHOT_BYTES)
    await client.database.write(lambda connection: connection.execute("REPLACE INTO moves VALUES (?, ?)", row))
    await interaction.response.edit_message(**next(client.panels))


if __name__ == "__main__":
    run()
