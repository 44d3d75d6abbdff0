"""The `/deck` commands. Every reply is private."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.catalog.catalog import Catalog
from bot.catalog.decks import editing
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.files.listing import MAX_BYTES
from bot.catalog.decks.files.writing import write_deck
from bot.catalog.decks.starters import starters
from bot.discord_ui.features.deck.builder import resume, start
from bot.discord_ui.features.deck.panel import show
from bot.discord_ui.features.match.offers import decks_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Form
from bot.discord_ui.kit.files import send_file
from bot.discord_ui.kit.replies import defer, open_form, reply
from bot.discord_ui.kit.suggesting import FORMAT_CHOICES, name_choices, suggester
from bot.discord_ui.kit.text import CHOICE, escape
from bot.errors import UserError
from bot.render.deck import headline
from bot.service.decks import MAX_DECKS, MAX_NAME, NamedDeck
from bot.service.rate_limits import Rate
from bot.service.servers import server_settings
from bot.text import fold

IMPORTS = Rate("deck imports", 6, 60)
_MAX_NOTES = 8


@suggester
async def _any_deck(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return name_choices(await decks_of(interaction).choices(typed))


@suggester
async def _own_deck(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return name_choices(await decks_of(interaction).choices(typed, with_starters=False))


@suggester
async def _card_to_add(interaction: Interaction, typed: str) -> list[Choice[str]]:
    deck = await _being_edited(interaction)
    return name_choices(await decks_of(interaction).names_to_add(deck.deck if deck else None, typed))


@suggester
async def _card_to_remove(interaction: Interaction, typed: str) -> list[Choice[str]]:
    deck = await _being_edited(interaction)
    names = [*(entry.name for entry in deck.deck.entries), deck.deck.persona] if deck else []
    return name_choices([name for name in names if fold(typed) in fold(name)])


class PasteDeckForm(Form):
    def __init__(self, name: str) -> None:
        super().__init__(title="Import a deck")
        self.deck_name = name
        self.cards: discord.ui.TextInput[PasteDeckForm] = discord.ui.TextInput(
            style=discord.TextStyle.paragraph, placeholder="Persona: Richie Ryan\n4 Back Away\n3 Thrust"
        )
        self.add_item(discord.ui.Label(text="Deck list", component=self.cards))

    async def submit(self, interaction: Interaction) -> None:
        interaction.client.limit(interaction, IMPORTS)
        await defer(interaction, private=True)
        await _import(interaction, self.cards.value.encode("utf-8-sig", "replace"), self.deck_name)


class DeckCommands(commands.GroupCog, group_name="deck", group_description="Your private decks"):
    @app_commands.command()
    @app_commands.describe(name="What to call it (after its Persona unless you say)")
    async def new(self, interaction: Interaction, name: Range[str, 1, MAX_NAME] = "") -> None:
        """Build a deck by tapping: a format, a Persona, then the cards that it may hold."""
        await start(interaction, name)

    @app_commands.command()
    @app_commands.describe(deck="One of your decks. A starter is copied", format="That of its cards, unless you choose")
    @app_commands.autocomplete(deck=_any_deck)
    @app_commands.choices(format=FORMAT_CHOICES)
    async def build(self, interaction: Interaction, deck: Range[str, 1, CHOICE], format: str = "") -> None:
        """Go on building a deck by tapping."""
        await resume(interaction, deck, format)

    @app_commands.command(name="import")
    @app_commands.describe(
        file="A typed list, LackeyCCG .dek or .txt, CSV or XLSX. Leave it out to paste a list",
        name="What to call it. The name of a deck that you have replaces that deck",
    )
    async def import_(
        self, interaction: Interaction, file: discord.Attachment | None = None, name: Range[str, 1, MAX_NAME] = ""
    ) -> None:
        """Add a deck from a file or from pasted text."""
        if file is None:
            await open_form(interaction, PasteDeckForm(name))
            return
        if file.size > MAX_BYTES:
            raise UserError("That file is over 1 MB. Attach one that holds only the deck list.")
        interaction.client.limit(interaction, IMPORTS)
        await defer(interaction, private=True)
        try:
            data = await file.read()
        except discord.HTTPException as error:
            raise UserError("Discord did not hand over that file. Attach it again.") from error
        await _import(interaction, data, name, file.filename)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Your decks, and the starters."""
        own = await decks_of(interaction).own()
        lines = [f"**Your decks ({len(own)} of {MAX_DECKS})**"]
        lines += [escape(f"{deck.name}: {headline(deck.deck.persona, deck.deck.size)}") for deck in own]
        lines += [] if own else ["None yet. Build one with `/deck new`, or add one with `/deck import`."]
        lines += ["", "**Starters**"]
        for blurb in dict.fromkeys(starter.blurb for starter in starters()):
            same = [starter for starter in starters() if starter.blurb == blurb]
            lines.append(f"{same[0].deck.persona or 'Basic'} ({', '.join(s.format for s in same)}): {blurb}")
        lines.append("`/deck show` says what each Type 2 starter lacks.")
        await reply(interaction, "\n".join(lines), private=True)

    @app_commands.command()
    @app_commands.describe(deck="One of your decks, or a starter")
    @app_commands.autocomplete(deck=_any_deck)
    async def show(self, interaction: Interaction, deck: Range[str, 1, CHOICE]) -> None:
        """A deck's cards, and where it is legal."""
        await show(interaction, await decks_of(interaction).named(deck))

    @app_commands.command()
    @app_commands.describe(deck="One of your decks, or a starter", format="This server's format, unless you choose")
    @app_commands.autocomplete(deck=_any_deck)
    @app_commands.choices(format=FORMAT_CHOICES)
    async def check(self, interaction: Interaction, deck: Range[str, 1, CHOICE], format: str = "") -> None:
        """Every fault of a deck, each with its rule and the smallest fix."""
        found = await decks_of(interaction).named(deck, format or None)
        usual = (await server_settings(interaction.client.database, interaction.guild_id)).format
        await show(interaction, found, format or found.format or usual)

    @app_commands.command()
    @app_commands.describe(
        deck="One of your decks. A starter is copied",
        card="A card, a Persona, or “Generic Immortal 5 4 5 4 4”",
        count="How many copies (1 unless you say)",
    )
    @app_commands.autocomplete(deck=_any_deck, card=_card_to_add)
    async def add(
        self,
        interaction: Interaction,
        deck: Range[str, 1, CHOICE],
        card: Range[str, 1, 150],
        count: Range[int, 1, 99] = 1,
    ) -> None:
        """Add copies of a card, or change the Persona."""
        await _edit(interaction, deck, lambda old, catalog: editing.add_card(old, card, count, catalog), [card])

    @app_commands.command()
    @app_commands.describe(
        deck="One of your decks. A starter is copied", card="A card in it", count="How many copies (1 unless you say)"
    )
    @app_commands.autocomplete(deck=_any_deck, card=_card_to_remove)
    async def remove(
        self,
        interaction: Interaction,
        deck: Range[str, 1, CHOICE],
        card: Range[str, 1, 300],
        count: Range[int, 1, 1000] = 1,
    ) -> None:
        """Take out copies of a card."""
        await _edit(interaction, deck, lambda old, catalog: editing.remove_card(old, card, count, catalog))

    @app_commands.command()
    @app_commands.describe(
        deck="One of your decks, or a starter", type="txt and dek are LackeyCCG's (txt unless you say)"
    )
    @app_commands.autocomplete(deck=_any_deck)
    async def export(
        self, interaction: Interaction, deck: Range[str, 1, CHOICE], type: Literal["txt", "dek", "csv", "xlsx"] = "txt"
    ) -> None:
        """A deck as a file that `/deck import` reads back."""
        found = await decks_of(interaction).named(deck)
        await defer(interaction, private=True)
        await _send(interaction, found, type, escape(found.name), "`/deck show` lists its cards.")

    @app_commands.command()
    @app_commands.describe(deck="One of your decks")
    @app_commands.autocomplete(deck=_own_deck)
    async def delete(self, interaction: Interaction, deck: Range[str, 1, CHOICE]) -> None:
        """Delete one of your decks. A match in progress keeps its copy."""
        gone = await decks_of(interaction).delete(deck, back_up=partial(_back_up, interaction))
        await reply(interaction, f"Deleted {escape(gone.name)}.", private=True)


async def _edit(
    interaction: Interaction,
    name: str,
    change: Callable[[DeckList, Catalog], tuple[DeckList, str]],
    cards: Collection[str] = (),
) -> None:
    decks = decks_of(interaction)
    changed, done = await decks.edit((await decks.named(name)).key, change, cards)
    await show(interaction, changed, said=done)


async def _import(interaction: Interaction, data: bytes, name: str, file_name: str = "") -> None:
    back_up = partial(_back_up, interaction)
    saved, replaced, notes = await decks_of(interaction).import_list(data, name, file_name, back_up=back_up)
    lines = [f"Replaced {saved.name}." if replaced else f"Saved as {saved.name}."]
    lines += notes[:_MAX_NOTES]
    if len(notes) > _MAX_NOTES:
        lines.append(f"There are {len(notes) - _MAX_NOTES} more such notes: look over the list below.")
    await show(interaction, saved, said="\n".join(lines))


async def _back_up(interaction: Interaction, deck: NamedDeck) -> None:
    text = f"This is {escape(deck.name)} as it was. To have it back, import this file."
    await _send(interaction, deck, "txt", text, "The deck is unchanged, as you would have had no copy of it.")


async def _send(interaction: Interaction, deck: NamedDeck, file_type: str, text: str, otherwise: str) -> None:
    catalog = await decks_of(interaction).catalog(deck.deck)
    data = await asyncio.to_thread(write_deck, deck.deck, deck.name, file_type, catalog)
    await send_file(interaction, text, f"{fold(deck.name).replace(' ', '-')}.{file_type}", data, otherwise=otherwise)


async def _being_edited(interaction: Interaction) -> NamedDeck | None:
    try:
        return await decks_of(interaction).named(interaction.namespace.deck or "?")
    except UserError:  # Not chosen yet.
        return None
