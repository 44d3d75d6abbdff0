"""The titles of a deck that the bot does not know, each with a button that teaches it."""

import asyncio
from typing import Any

from discord.ui import Item

from bot.catalog.decks.contents import Contents, look_up
from bot.discord_ui.features.library.teach_button import teach_button, teach_deck_button
from bot.discord_ui.features.match.offers import decks_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, on_private_message
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import reply, update, view_of_rows
from bot.discord_ui.kit.text import escape
from bot.vocabulary import FORMATS

_ROW = 5
_PAGE = 4 * _ROW


def teach_row(key: str, contents: Contents) -> list[Item[Any]]:
    """A button for each title if they fit one row, or else the ways to all of them."""
    buttons = _buttons(contents)
    if len(buttons) <= _ROW:
        return buttons
    choose = button(f"Pick from the {len(buttons)}", f"deck:untaught:{key}:{contents.format}:open")
    return [teach_deck_button(key), choose]


class UntaughtButton(
    Control,
    template=rf"deck:untaught:(?P<key>[0-9]{{1,18}}):(?P<format>{'|'.join(FORMATS)}):(?P<page>open|[0-9]{{1,4}})",
):
    """Opens the titles privately, or turns their page."""

    async def use(self, interaction: Interaction) -> None:
        decks, format, opens = decks_of(interaction), self.fields["format"], self.fields["page"] == "open"
        deck = await decks.keyed(self.fields["key"])
        buttons = _buttons(await asyncio.to_thread(look_up, deck.deck, await decks.catalog(deck.deck), format))
        pages = [buttons[start : start + _PAGE] for start in range(0, len(buttons), _PAGE)] or [[]]
        page = 0 if opens else min(int(self.fields["page"]), len(pages) - 1)
        rows = [pages[page][start : start + _ROW] for start in range(0, _PAGE, _ROW)]
        turns = page_buttons(page, len(pages), lambda to: f"deck:untaught:{deck.key}:{format}:{to}")
        name = escape(deck.name)
        text = f"Pick a card of {name} to teach." if buttons else f"The bot knows every card of {name} now."
        text, view = f"{text} {page_note(page, len(pages))}".strip(), view_of_rows([*rows, turns])
        if not opens and on_private_message(interaction):
            await update(interaction, text, view=view)
        else:
            await reply(interaction, text, private=True, view=view)


def _buttons(contents: Contents) -> list[Item[Any]]:
    """Long titles that begin alike share an id, which a message may hold only once."""
    buttons = (teach_button(name, f"Teach {title}") for title, name in contents.untaught.items())
    return list({one.custom_id: one for one in buttons}.values())
