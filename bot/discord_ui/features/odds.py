"""`/odds`."""

from discord import app_commands

from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.suggesting import name_choices, suggester
from bot.discord_ui.kit.text import escape
from bot.opponent.odds import MOST_ICONS
from bot.render.duel.odds import odds_text
from bot.service.learning.odds import chances, findable
from bot.vocabulary import ATTRIBUTES


@app_commands.command()
@app_commands.describe(
    card="A card to turn over. Leave everything out for whatever you need now",
    icons="How many icons a Test must reach (Master Format)",
    attribute="The attribute to Test (Master Format)",
)
@app_commands.choices(attribute=[app_commands.Choice(name=name.title(), value=name) for name in ATTRIBUTES])
async def odds(
    interaction: Interaction,
    card: app_commands.Range[str, 1, 100] | None = None,
    icons: app_commands.Range[int, 1, MOST_ICONS] | None = None,
    attribute: str = "",
) -> None:
    """Your exact chance that an Exertion or a Test finds what you need. Only you see it."""
    found = await chances(matches_of(interaction), requester_of(interaction), card or "", icons or 0, attribute)
    await reply(interaction, odds_text(found, escape), private=True)


@odds.autocomplete("card")
@suggester
async def _cards(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return name_choices(await findable(matches_of(interaction), requester_of(interaction)), typed)


async def setup(bot: Client) -> None:
    bot.tree.add_command(odds)
