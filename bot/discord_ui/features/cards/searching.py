"""`/cards`: searching the catalog and the server's library."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ui import Item, View

from bot.catalog.card_filter import KINDS, LONGEST_VALUE, CardFilter, typed_filter
from bot.catalog.cards import CardRecord
from bot.catalog.search import search_personas
from bot.discord_ui.features.cards.messages import browser_of, card_message, find_card, value_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, menu, on_private_message, option, picked_one
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import reply, update, view_of
from bot.discord_ui.kit.sharing import share_buttons
from bot.discord_ui.kit.suggesting import name_choices, suggester
from bot.discord_ui.kit.text import CHOICES, clip, escape
from bot.engine.effects.phrases import LARGEST_AMOUNT
from bot.engine.effects.table import VERBS
from bot.errors import UserError
from bot.render.card_list import NO_MATCH, facts_line
from bot.service.library.cards import NO_SET
from bot.text import counted
from bot.vocabulary import GEMS

_PAGE = 10
_LINE = 90
_BETWEEN = " · "

Text = Range[str, 1, LONGEST_VALUE]


@suggester
async def _owners(interaction: Interaction, typed: str) -> list[Choice[str]]:
    catalog = await browser_of(interaction).with_personas(typed)
    personas = [persona.name for persona in search_personas(catalog, typed[:LONGEST_VALUE], CHOICES)]
    weapons = sorted({card.for_weapon for card in catalog})
    return name_choices(dict.fromkeys(["Generic", *personas, *weapons]), typed[:LONGEST_VALUE])


@suggester
async def _sets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    catalog = await interaction.client.library.host_catalog()
    return name_choices(dict.fromkeys([*(card.set for card in catalog), NO_SET]), typed[:LONGEST_VALUE])


@suggester
async def _effects(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return name_choices(sorted(VERBS), typed[:LONGEST_VALUE])


@app_commands.command()
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(
    words="Words in its name or its text",
    kind="Attack and Defense take in their special sorts",
    owner="A Persona, a weapon, or Generic",
    set="A set's name, or the start of it",
    square="Squares that its grid covers, such as UL, or UL UC UR",
    damage="An attack's damage, without a Power Blow",
    gem="A gem that it has",
    effect="Something that the bot does for it, such as draw",
)
@app_commands.choices(
    kind=[Choice(name=kind.title(), value=kind) for kind in KINDS],
    gem=[Choice(name=gem.title(), value=gem) for gem in GEMS],
)
@app_commands.autocomplete(owner=_owners, set=_sets, effect=_effects)
async def cards(
    interaction: Interaction,
    words: Text = "",
    kind: str = "",
    owner: Text = "",
    set: Text = "",
    square: Text = "",
    damage: Range[int, 0, LARGEST_AMOUNT] | None = None,
    gem: str = "",
    effect: Text = "",
) -> None:
    """Search my cards and this server's library."""
    filter = typed_filter(
        kind=kind, owner=owner, set=set, square=square, damage=damage, gem=gem, effect=effect, words=words
    )
    embed, view = await _results(interaction, filter, 0)
    await reply(interaction, private=True, embed=embed, view=view)


class ResultsPageButton(Control, template=r"cards:page:(?P<page>[0-9]{1,4})"):
    """A search can outgrow a custom id, so it is read back from the footer that shows it."""

    async def use(self, interaction: Interaction) -> None:
        message = interaction.message
        if message is None or not message.embeds or not on_private_message(interaction):
            raise UserError("That search is closed. Use `/cards` again.")
        filter = _read_filter(message.embeds[0].footer.text or "")
        embed, view = await _results(interaction, filter, int(self.fields["page"]))
        await update(interaction, embed=embed, view=view)


class ResultMenu(Control, template=r"cards:open"):
    """Opens a card in a message of its own, so that the results stay."""

    @staticmethod
    def build(found: Sequence[CardRecord]) -> Item[Any]:
        by_value = {value_of(card): card for card in found}
        options = [option(card.full_name, value, facts_line(card)) for value, card in by_value.items()]
        return menu("cards:open", "Read a card", options)

    async def use(self, interaction: Interaction) -> None:
        found = await find_card(interaction, picked_one(interaction))
        embed, view = card_message(found, 0, await share_buttons(interaction))
        await reply(interaction, private=True, embed=embed, view=view)


async def _results(interaction: Interaction, filter: CardFilter, page: int) -> tuple[discord.Embed, View]:
    browser = browser_of(interaction)
    found, total = await browser.search(filter, page * _PAGE, _PAGE)
    pages = -(-total // _PAGE)
    if total and not found:  # Cards have gone since the button was made.
        return await _results(interaction, filter, pages - 1)
    entries = [f"**{escape(clip(card.full_name, _LINE))}**\n{escape(clip(facts_line(card), _LINE))}" for card in found]
    title = _BETWEEN.join(part for part in (counted(total, "card"), page_note(page, pages)) if part)
    embed = discord.Embed(title=title, description="\n".join(entries) or NO_MATCH).set_footer(
        text=_write_filter(filter)
    )
    controls = [ResultMenu.build(found)] if found else []
    return embed, view_of(*controls, *page_buttons(page, pages, lambda to: f"cards:page:{to}"))


def _write_filter(filter: CardFilter) -> str:
    """Its values are folded or from our own lists, so none holds the marks between them."""
    given = {("effect" if name == "verb" else name): value for name, value in asdict(filter).items()}
    return _BETWEEN.join(f"{name}: {value}" for name, value in given.items() if value not in ("", None))


def _read_filter(footer: str) -> CardFilter:
    given = {name: value for name, _, value in (part.partition(": ") for part in footer.split(_BETWEEN))}
    damage = given.get("damage", "")
    texts = {name: given.get(name, "") for name in ("kind", "owner", "set", "square", "gem", "effect", "words")}
    return typed_filter(damage=int(damage) if damage.isdecimal() else None, **texts)
