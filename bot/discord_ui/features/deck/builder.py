"""Building a deck by tapping: what each control of the builder does."""

import discord

from bot.catalog.decks.building import basics
from bot.catalog.decks.contents import usual_format
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.discord_ui.features.deck import builder_screens as screens
from bot.discord_ui.features.deck import panel
from bot.discord_ui.features.deck.builder_screens import FOUND, KINDS, NO_DECK, PERSONAS, WEAPONS, Place, Screen
from bot.discord_ui.features.match.offers import decks_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, Form, on_private_message, picked, picked_one
from bot.discord_ui.kit.replies import open_form, reply, update
from bot.discord_ui.kit.text import escape
from bot.errors import UserError
from bot.service.deck_builder import DeckBuilder
from bot.service.library.browsing import Browser
from bot.service.servers import server_settings
from bot.service.threads import in_thread
from bot.text import fold
from bot.vocabulary import FORMATS

_WORDS = 20  # bytes, which is what a custom id has left


async def start(interaction: Interaction, name: str) -> None:
    """A deck with no name given is made once its Persona can name it."""
    key = (await decks_of(interaction).create(name, basics())).key if name else NO_DECK
    usual = (await server_settings(interaction.client.database, interaction.guild_id)).format
    embed, view = screens.format_screen(key, usual)
    await reply(interaction, private=True, embed=embed, view=view)


async def resume(interaction: Interaction, name: str, format: str) -> None:
    decks = decks_of(interaction)
    deck = await decks.named(name, format or None)
    format = format or deck.format or await in_thread(usual_format, deck.deck, await decks.catalog(deck.deck))
    await _show(interaction, Place(deck.key, format, "attack"))


class BuilderControl(
    Control,
    template=(
        r"build:(?P<action>[a-z]+):(?P<key>[0-9]{1,18}|[a-z0-9]+\.[a-z]+)"
        rf":(?P<format>{'|'.join(FORMATS)}):(?P<kind>{'|'.join((*KINDS, PERSONAS, FOUND))})"
        r":(?P<page>[0-9]{1,4}):(?P<argument>[a-z0-9.]*):(?P<words>[^:]*)"
    ),
):
    async def use(self, interaction: Interaction) -> None:
        fields = self.fields
        place = Place(fields["key"], fields["format"], fields["kind"], int(fields["page"]), fields["words"])
        match fields["action"]:
            case "kind" if picked_one(interaction) in KINDS:
                await _show(interaction, place.at(picked_one(interaction)))
            case "persona":
                await _choose_persona(interaction, place, picked_one(interaction))
            case "generic":
                await open_form(interaction, _AttributesForm(place))
            case "find":
                await open_form(interaction, _FindForm(place))
            case "weapons":
                await _offer_weapons(interaction, place)
            case "arm" | "add" | "remove" as action:
                await _change(interaction, place, action, picked(interaction) or [fields["argument"]])
            case "check":
                await panel.show(interaction, await decks_of(interaction).keyed(place.key), place.format)
            case "done":
                deck = await decks_of(interaction).keyed(place.key)
                await panel.replace_with(interaction, deck, panel.CARDS, 0, "Saved. /deck build opens it again.")
            case _:
                await _show(interaction, place)


class _AttributesForm(Form):
    def __init__(self, place: Place) -> None:
        super().__init__(title=GENERIC_IMMORTAL)
        self.place = place
        self.typed: discord.ui.TextInput[_AttributesForm] = discord.ui.TextInput(placeholder="5 4 5 4 4", max_length=40)
        hint = "Strength, Toughness, Agility, Intelligence and Spirit, adding up to 22"
        self.add_item(discord.ui.Label(text="Attributes", description=hint, component=self.typed))

    async def submit(self, interaction: Interaction) -> None:
        await _choose_persona(interaction, self.place, GENERIC_IMMORTAL, self.typed.value)


class _FindForm(Form):
    def __init__(self, place: Place) -> None:
        super().__init__(title="Find a card for this deck")
        self.place = place
        self.typed: discord.ui.TextInput[_FindForm] = discord.ui.TextInput(max_length=80)
        self.add_item(discord.ui.Label(text="Words in its name or text", component=self.typed))

    async def submit(self, interaction: Interaction) -> None:
        words = fold(self.typed.value).encode()[:_WORDS].decode(errors="ignore").strip()
        if not words:
            raise UserError("Give a word to look for, with a letter or a digit in it.")
        await _show(interaction, self.place.at(FOUND)._replace(words=words))


def _builder(interaction: Interaction, place: Place) -> DeckBuilder:
    browser = Browser(interaction.client.library, interaction.guild_id, interaction.user.id)
    return DeckBuilder(decks_of(interaction), browser, place.format)


async def _choose_persona(interaction: Interaction, place: Place, name: str, attributes: str = "") -> None:
    key = None if place.key == NO_DECK else place.key
    deck = await _builder(interaction, place).choose_persona(key, name, attributes)
    place = place._replace(key=deck.key)
    if place.format == "type2":
        await _offer_weapons(interaction, place.at(WEAPONS))
    else:
        await _show(interaction, place.at("attack"))


async def _offer_weapons(interaction: Interaction, place: Place) -> None:
    listing = await _builder(interaction, place).listing(place.key, place.filter)
    if listing.allowed and not listing.held:
        await _send(interaction, screens.weapon_screen(place, listing))
    else:
        await _show(interaction, place.at("attack"))


async def _change(interaction: Interaction, place: Place, action: str, values: list[str]) -> None:
    parts = (value.partition(".") for value in values)
    seen = {card: int(count[:4]) for card, _, count in parts if count.isascii() and count.isdecimal()}
    key, said = await _builder(interaction, place).change(
        place.key, place.filter, seen, -1 if action == "remove" else 1
    )
    place = place._replace(key=key)
    if action == "arm":
        await _show(interaction, place.at("attack"), said)
    else:
        await _show(interaction, place, said, last=next(iter(seen)) if len(seen) == 1 else "")


async def _show(interaction: Interaction, place: Place, said: str = "", last: str = "") -> None:
    builder = _builder(interaction, place)
    if place.kind == PERSONAS:
        screen = screens.persona_screen(place, await builder.personas())
    else:
        screen = screens.cards_screen(place, await builder.listing(place.key, place.filter), last)
    await _send(interaction, screen, said)


async def _send(interaction: Interaction, screen: Screen, said: str = "") -> None:
    if on_private_message(interaction):
        await update(interaction, escape(said), embed=screen.embed, view=screen.view)
    else:  # An id sent from a public message must not write a deck into it.
        await reply(interaction, escape(said), private=True, embed=screen.embed, view=screen.view)
