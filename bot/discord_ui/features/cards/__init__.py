"""`/card`, `/cards` and `/persona`."""

from discord import app_commands

from bot.catalog.card_rulings import rulings_of, rulings_titled
from bot.catalog.ruling_search import rulings_name
from bot.catalog.search import MAX_QUERY, search_personas
from bot.discord_ui.features.cards import messages
from bot.discord_ui.features.cards.messages import CardButton, CardMenu, CardPageButton, RulingsButton, browser_of
from bot.discord_ui.features.cards.searching import ResultMenu, ResultsPageButton, cards
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import rule_button
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.sharing import share_buttons
from bot.discord_ui.kit.suggesting import choices, name_choices, suggester
from bot.discord_ui.kit.text import CHOICES
from bot.render.card import persona_parts
from bot.service.teaching.applied import applied_parts

_PRIVATE = "Show it only to you (the default)"

Query = app_commands.Range[str, 1, MAX_QUERY]


# Private by default: the card that a player looks up during a duel is likely in their hand.
@app_commands.command()
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(name="A title or a number, with a Persona or set if you like", private=_PRIVATE)
async def card(interaction: Interaction, name: Query, private: bool = True) -> None:
    """Look up a card: what it does, its grid, its cost and its rulings."""
    share = await share_buttons(interaction) if private else []
    embed, view = messages.card_message(await messages.find_card(interaction, name, private=private), 0, share)
    await reply(interaction, private=private, embed=embed, view=view)


@card.autocomplete("name")
@suggester
async def _cards(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    found = await browser_of(interaction).suggest(typed, CHOICES)
    return choices((one, one) if isinstance(one, str) else (one.full_name, messages.value_of(one)) for one in found)


@app_commands.command()
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(name="A Persona, or a Generic Immortal's attributes: 5 4 5 4 4", private=_PRIVATE)
async def persona(interaction: Interaction, name: Query, private: bool = True) -> None:
    """Show a Persona's power, attributes and Master Format points."""
    persona, catalog = await browser_of(interaction, private=private).persona(name)
    own = catalog.own_cards(persona)
    card = catalog.persona_card(persona) or catalog.persona_card(persona, type_two=True)
    embed = messages.card_embed(persona.name, "", [*applied_parts(card), *persona_parts(persona, card, own)])
    menu = [CardMenu.build(own, "Look at one of their cards")] if own else []
    if card and rulings_of(card):
        menu.append(RulingsButton.build(card.reprint_of or card.id))
    elif rulings_titled(persona.name):
        menu.append(RulingsButton.build(rulings_name(persona.name)))
    share = await share_buttons(interaction) if private else []
    view = view_of(*menu, rule_button("master-attribute-points", "Attribute Points"), *share)
    await reply(interaction, private=private, embed=embed, view=view)


@persona.autocomplete("name")
@suggester
async def _personas(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    catalog = await browser_of(interaction).with_personas(typed)
    return name_choices(persona.name for persona in search_personas(catalog, typed[:MAX_QUERY], CHOICES))


async def setup(bot: Client) -> None:
    bot.tree.add_command(card)
    bot.tree.add_command(cards)
    bot.tree.add_command(persona)
    bot.add_dynamic_items(CardMenu, CardButton, CardPageButton, RulingsButton, ResultMenu, ResultsPageButton)
