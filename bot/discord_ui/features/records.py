"""`/record`, `/leaderboard` and the Rematch button."""

import math
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ui import Item

from bot.discord_ui.features.match import offers
from bot.discord_ui.features.match.challenge import CHALLENGES
from bot.discord_ui.features.match.requests import matches_of, player_of, requester_of
from bot.discord_ui.features.match.upkeep import require_posting
from bot.discord_ui.features.rules.screens import server_of
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.paging import page_buttons
from bot.discord_ui.kit.replies import defer, reply, view_of
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.service import records, rematch
from bot.service.matches import fairness
from bot.service.ratings import ESTABLISHED_AFTER
from bot.service.records import Tally

_A_PAGE = 15
_A_FIELD = 8
_KEY = "Wins–losses–draws on this server. Practice and friendlies do not count."
_RATING = (
    " A rating starts at 1000, and moves more for an unexpected result."
    f" It is provisional, and off the leaderboard, until it has {ESTABLISHED_AFTER} matches."
)


@app_commands.command()
@app_commands.guild_only()
@app_commands.describe(player="By default, you", opponent="Only the matches against this player")
async def record(
    interaction: Interaction, player: discord.User | None = None, opponent: discord.User | None = None
) -> None:
    """Show a player's results on this server, by opponent and by Persona."""
    server_id, who = server_of(interaction), player or interaction.user
    if opponent and opponent.id == who.id:
        raise UserError("Name another player as the opponent, or leave that out.")
    await defer(interaction)
    found = await records.record(interaction.client.database, server_id, who.id, opponent.id if opponent else None)
    title = " v ".join(user.display_name for user in (who, opponent) if user)
    embed = discord.Embed(title=escape(title), description="No finished match yet. `/match challenge` starts one.")
    if found.opponents:
        embed.description = f"**{_score(found.total)}**"
        if found.rating is not None and not opponent:
            place = f"place {found.place}" if found.place else "provisional"
            embed.description += f" · rating {found.rating}, {place}"
        lists = {"Opponents": [] if opponent else found.opponents, "Playing": found.playing, "Against": found.against}
        for name, tallies in lists.items():
            if tallies:
                embed.add_field(name=name, value=_field(tallies))
        embed.set_footer(text=_KEY if opponent else _KEY + _RATING)
    if found.friendlies:
        rated = embed.description if found.opponents else "No rated match yet."
        embed.description = f"{rated}\nUnrated friendlies: {_score(found.friendlies)}"
    await reply(interaction, embed=embed)


@app_commands.command()
@app_commands.guild_only()
@app_commands.describe(of="By default, players")
@app_commands.choices(of=[Choice(name="Players", value="players"), Choice(name="Personas", value="personas")])
async def leaderboard(interaction: Interaction, of: str = "players") -> None:
    """Show this server's players by rating, or its Personas by wins."""
    await defer(interaction)
    embed, buttons = await _page(interaction, of, 0)
    await reply(interaction, embed=embed, view=view_of(*buttons))


class LeaderboardPageButton(Control, template=r"leaderboard:(?P<of>players|personas):(?P<page>[0-9]{1,6})"):
    async def use(self, interaction: Interaction) -> None:
        embed, buttons = await _page(interaction, self.fields["of"], int(self.fields["page"]))
        await answer(interaction, "", embed=embed, view=view_of(*buttons))


class RematchButton(Control, template=r"rematch:(?P<match>[0-9]{1,18})"):
    async def use(self, interaction: Interaction) -> None:
        require_posting(interaction)
        interaction.client.limit(interaction, CHALLENGES)
        requester, words = requester_of(interaction, self.fields["match"]), fairness.words("", interaction.id)
        decks = offers.decks_of(interaction)
        offered = await rematch.offer(matches_of(interaction), decks, requester, player_of(interaction.user), words)
        await offers.publish(interaction, offered)


async def _page(interaction: Interaction, of: str, page: int) -> tuple[discord.Embed, list[Item[Any]]]:
    database, server_id, own = interaction.client.database, server_of(interaction), None
    if of == "personas":
        lines = [_line(tally) for tally in await records.personas(database, server_id)]
    else:
        table = await records.leaderboard(database, server_id)
        lines = [f"`{one.place:>2}` **{one.rating}** {_line(one.tally)}" for one in table]
        own = next((index for index, one in enumerate(table) if one.user_id == interaction.user.id), None)
    pages = max(1, math.ceil(len(lines) / _A_PAGE))
    page = min(page, pages - 1)
    shown = lines[page * _A_PAGE : (page + 1) * _A_PAGE]
    if own is not None and own // _A_PAGE > page:
        shown += ["…", lines[own]]
    empty = "No finished match counts" if of == "personas" else f"Nobody has finished {ESTABLISHED_AFTER} matches"
    text = "\n".join(shown) or f"{empty} here yet. `/match challenge` starts one."
    embed = discord.Embed(title="Personas" if of == "personas" else "Leaderboard", description=text)
    key = _KEY if of == "personas" else _KEY + _RATING
    embed.set_footer(text=f"{key} Page {page + 1} of {pages}." if pages > 1 else key)
    return embed, page_buttons(page, pages, lambda to: f"leaderboard:{of}:{to}")


def _field(tallies: Sequence[Tally]) -> str:
    text, more = "\n".join(map(_line, tallies[:_A_FIELD])), len(tallies) - _A_FIELD
    return f"{text}\nand {more} more" if more > 0 else text


def _line(tally: Tally) -> str:
    return f"{escape(clip(tally.name, 40))}: {_score(tally)}"


def _score(tally: Tally) -> str:
    return f"{tally.wins}–{tally.losses}–{tally.draws}"


async def setup(bot: Client) -> None:
    bot.tree.add_command(record)
    bot.tree.add_command(leaderboard)
    bot.add_dynamic_items(LeaderboardPageButton, RematchButton)
