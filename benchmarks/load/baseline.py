"""The yardstick: a discord.py bot that answers every interaction with a constant. It runs only against a loopback."""

import json
import os
import traceback

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

Route.BASE = os.environ["DISCORD_API_BASE"]
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None, guild_ready_timeout=0.5)


@client.event
async def on_ready() -> None:
    print(json.dumps({"level": "INFO", "message": "Ready"}), flush=True)


@client.event
async def on_error(event: str, *_: object) -> None:
    traceback.print_exc()


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("Noted.", ephemeral=True)


def run() -> None:
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    run()
