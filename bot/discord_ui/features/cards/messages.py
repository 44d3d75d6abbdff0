"""A card's message, and the controls that open one."""

from collections.abc import Sequence
from typing import Any

import discord
from discord.ui import Item, View

from bot.catalog.card_rulings import rulings_of
from bot.catalog.cards import CardRecord
from bot.catalog.ruling_search import Ruled, rulings_name
from bot.catalog.search import Found
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, menu, on_private_message, option, picked_one, rule_button
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import reply, update, view_of
from bot.discord_ui.kit.sharing import share_buttons
from bot.discord_ui.kit.text import CHOICE, CHOICES, DESCRIPTION, FIELD, clip, escape
from bot.errors import UserError
from bot.render.card import NO_CARD, card_parts, rulings_for, type_line
from bot.render.card_rulings import AS_OF, beside_card, card_ruling_parts, merged_parts, same_title, what_we_lack
from bot.render.pages import pack, paginate
from bot.render.ruling import TextPart
from bot.service.library.browsing import EVERYONE, Browser
from bot.service.teaching.applied import applied_parts
from bot.text import fold

_EMBED_CHARACTERS = 5800  # Discord allows 6,000; the rest is for the footer.
_EMBED_FIELDS = 25
_RULINGS = 5
_CUSTOM_ID = 100
_BESIDE_CARD = 1000  # Characters of errata and rulings on the card's own screen.
_RULINGS_PAGE = 2000


class CardMenu(Control, template=r"card:pick"):
    @staticmethod
    def build(cards: Sequence[CardRecord], hint: str, titles: Sequence[str] = ()) -> Item[Any]:
        """`titles` are the rulebooks', and come after the cards."""
        by_value = {value_of(card): card for card in cards[:CHOICES]}
        options = [option(card.full_name, value, card.summary or type_line(card)) for value, card in by_value.items()]
        options += [option(name, name) for name in map(rulings_name, titles)]
        return menu("card:pick", hint, options[:CHOICES])

    async def use(self, interaction: Interaction) -> None:
        await _show(interaction, picked_one(interaction))


class CardPageButton(Control, template=r"card:page:(?P<page>[0-9]{1,4}):(?P<query>.+)"):
    """Turns the page of a search's other matches."""

    async def use(self, interaction: Interaction) -> None:
        await _show(interaction, self.fields["query"], int(self.fields["page"]))


async def _show(interaction: Interaction, query: str, page: int = 0) -> None:
    embed, view = card_message(await find_card(interaction, query), page, await share_buttons(interaction))
    await _replace(interaction, embed, view)


async def _replace(interaction: Interaction, embed: discord.Embed, view: View) -> None:
    if on_private_message(interaction):
        await update(interaction, embed=embed, view=view)
    else:  # One reader's choice must not change what the others see.
        await reply(interaction, private=True, embed=embed, view=view)


class CardButton(Control, template=r"card:open:(?P<name>.+)"):
    """Opens a card privately, and leaves the message that it is on as it was."""

    @staticmethod
    def build(name: str, versions: Sequence[CardRecord]) -> Item[Any]:
        custom_id = f"card:open:{value_of(versions[0]) if len(versions) == 1 else name}"[:_CUSTOM_ID]
        return button(f"Card: {name}", custom_id, discord.ButtonStyle.primary)

    async def use(self, interaction: Interaction) -> None:
        embed, view = card_message(
            await find_card(interaction, self.fields["name"]), 0, await share_buttons(interaction)
        )
        await reply(interaction, private=True, embed=embed, view=view)


class RulingsButton(Control, template=r"card:rulings:(?P<page>open|[0-9]{1,4}):(?P<name>.+)"):
    """Opens a card's errata and rulings privately, or turns their page."""

    @staticmethod
    def build(name: str) -> Item[Any]:
        return button("Errata and rulings", f"card:rulings:open:{name}"[:_CUSTOM_ID], discord.ButtonStyle.primary)

    async def use(self, interaction: Interaction) -> None:
        opens = self.fields["page"] == "open"
        page = 0 if opens else int(self.fields["page"])
        found = await find_card(interaction, self.fields["name"])
        embed, view = _rulings_message(found, page, await share_buttons(interaction))
        if opens:
            await reply(interaction, private=True, embed=embed, view=view)
        else:
            await _replace(interaction, embed, view)


def browser_of(interaction: Interaction, *, private: bool = True) -> Browser:
    """An answer that the channel sees leaves out the user's drafts, which may be in their deck."""
    return Browser(interaction.client.library, interaction.guild_id, interaction.user.id if private else EVERYONE)


async def find_card(interaction: Interaction, query: str, *, private: bool = True) -> Found | Ruled:
    if found := await browser_of(interaction, private=private).look_up(query):
        return found
    raise UserError(NO_CARD)


def value_of(card: CardRecord) -> str:
    """What stands for the card in a menu or a custom id: its id or, if that is too long, its name."""
    return card.id if len(card.id) <= CHOICE else card.full_name[:CHOICE]


def card_message(found: Found | Ruled, page: int = 0, share: Sequence[Item[Any]] = ()) -> tuple[discord.Embed, View]:
    if isinstance(found, Ruled):
        return _rulings_message(found, page, share)
    card = found.card
    title = card.full_name if found.exact else f"Closest match: {card.full_name}"
    beside, *more = pack(beside_card(card), _BESIDE_CARD, lambda part: part.size) or [[]]
    embed = card_embed(title, type_line(card), [*applied_parts(card), *card_parts(card, emoji=True), *beside])
    if more and not embed.footer.text:
        embed.set_footer(text="Errata and rulings has more.")
    placeholder = "Other cards of this name" if found.exact else "Or did you mean"
    pages = [found.others[start : start + CHOICES] for start in range(0, len(found.others), CHOICES)]
    page = min(page, len(pages) - 1)
    if len(pages) > 1:
        placeholder = f"{len(found.others)} other matches. {page_note(page, len(pages))}"
    menus = [CardMenu.build(pages[page], placeholder)] if pages else []
    if len(pages) > 1:
        query = _short(found.query)
        menus += page_buttons(page, len(pages), lambda to: f"card:page:{to}:{query}"[:_CUSTOM_ID])
    rulings = [rule_button(entry.id, entry.title) for entry in rulings_for(card)[:_RULINGS]]
    if rulings_of(card):
        menus.append(RulingsButton.build(card.reprint_of or card.id))
    elif same_title(card):
        menus.append(RulingsButton.build(rulings_name(card.title)))
    return embed, view_of(*menus, *rulings, *share)


def _rulings_message(found: Found | Ruled, page: int, share: Sequence[Item[Any]]) -> tuple[discord.Embed, View]:
    menus = []
    if isinstance(found, Found):
        name, title = value_of(found.card), f"Errata and rulings: {found.card.full_name}"
        lead, parts = type_line(found.card), card_ruling_parts(found.card)
    else:
        name = _short(found.query)
        title = found.title if found.exact else f"Closest match: {found.title}"
        lead, parts = what_we_lack(found), merged_parts(found.rulings)
        if found.cards or found.others:
            menus.append(CardMenu.build(found.cards, "See also", found.others))
    pages = pack(parts, _RULINGS_PAGE, lambda part: part.size) or [[]]
    page = min(page, len(pages) - 1)
    embed = card_embed(title, lead, pages[page]).set_footer(text=f"{page_note(page, len(pages))}\n{AS_OF}".strip())
    turns = page_buttons(page, len(pages), lambda to: f"card:rulings:{to}:{name}"[:_CUSTOM_ID])
    return embed, view_of(*menus, *turns, *share)


def _short(query: str) -> str:
    """The query for a custom id."""
    return " ".join(dict.fromkeys(fold(query).split()))


def card_embed(title: str, subtitle: str, parts: Sequence[TextPart]) -> discord.Embed:
    lead = "\n\n".join(filter(None, [subtitle, *(part.text for part in parts if not part.heading)]))
    embed = discord.Embed(title=clip(escape(title), 256), description=clip(escape(lead), DESCRIPTION) or None)
    for heading, text, _ in parts:
        for number, page in enumerate(paginate(escape(text), FIELD) if heading else []):
            name = "(continued)" if number else clip(escape(heading), 256)
            if len(embed) + len(name) + len(page) > _EMBED_CHARACTERS or len(embed.fields) == _EMBED_FIELDS:
                return embed.set_footer(text="There is more than fits here. /card finds any one card.")
            embed.add_field(name=name, value=page, inline=False)
    return embed
