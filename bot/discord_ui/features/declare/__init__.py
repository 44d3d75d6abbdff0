"""`/declare`."""

from discord import app_commands

from bot.discord_ui.features.declare.form import CardShapeControl, PlayDeclaredControl, PlayTaughtButton, show
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.replies import reply
from bot.discord_ui.kit.suggesting import choices, suggester
from bot.engine import Card
from bot.errors import UserError
from bot.service.by_hand import remembered
from bot.service.by_hand.declaring import Draft
from bot.service.by_hand.shape import SORTS, Part

Title = app_commands.Range[str, 1, 100]


@app_commands.command()
@app_commands.rename(partner="with")
@app_commands.describe(
    title="The card's title. One that the bot knows, or that you declared before, needs nothing more",
    kind="What kind of card it is. You tap its grid next",
    damage="An attack's damage, such as 3, or 3/5 with its damage as a Power Blow",
    partner="A card to play together with it, such as Head Shot",
    forget="Forget what you declared under this title, and play nothing",
)
@app_commands.choices(kind=[app_commands.Choice(name=name.title(), value=name) for name in SORTS.values()])
async def declare(
    interaction: Interaction,
    title: Title,
    kind: str = "",
    damage: app_commands.Range[str, 1, 10] | None = None,
    partner: Title | None = None,
    forget: bool = False,
) -> None:
    """Play a card that the bot does not know, or any card in table mode."""
    title = remembered.title_in(title)
    if forget:
        await remembered.forget(interaction.client.database, interaction.user.id, title)
        await reply(interaction, "Forgotten. A match in which you have played it still knows it.", private=True)
        return
    part = Part.usual(next((code for code, name in SORTS.items() if name == kind), "a"))
    shape = (part.with_damage(damage) if damage else part,) if damage or kind else ()
    await show(interaction, None, Draft(title, shape, remembered.title_in(partner or "")))


@declare.autocomplete("title")
@declare.autocomplete("partner")
@suggester
async def _titles(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    library = interaction.client.library
    hand: tuple[Card, ...] = ()
    try:
        own = (await matches_of(interaction).view(requester_of(interaction))).view.own
        hand = own.hand + own.exerted if own else ()
    except UserError:  # a card can be forgotten with no match under way
        pass
    return choices(await remembered.suggest_titles(library, interaction.guild_id, interaction.user.id, hand, typed))


async def setup(bot: Client) -> None:
    bot.tree.add_command(declare)
    bot.add_dynamic_items(CardShapeControl, PlayDeclaredControl, PlayTaughtButton)
