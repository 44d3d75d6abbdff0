"""`/library declared`."""

from bot.discord_ui.features.library.group import library
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.text import clip, escape
from bot.service.library.library import Person
from bot.service.match_cards.declared import keep_declared
from bot.text import counted


@library.command()
async def declared(interaction: Interaction) -> None:
    """Make drafts of the cards that you have described with /declare."""
    author = Person(interaction.user.id, interaction.user.display_name)
    drafts = await keep_declared(interaction.client.library, interaction.guild_id, author)
    titles = escape(clip(", ".join(card.name for card in drafts), 800))
    text = (
        f"I made {counted(len(drafts), 'draft')}, which only you can see: {titles}. `/library edit` gives one its text."
    )
    await reply(interaction, text if drafts else "You have declared no card that is new to this server.", private=True)
