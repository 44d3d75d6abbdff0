"""The decks that were entered in an event: a player's own, and everyone's once they are revealed."""

import discord
from discord import app_commands

from bot.discord_ui.features.events import wording
from bot.discord_ui.features.events.finding import EVENT, EventName, event_meant, event_numbered, event_option
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, menu, option, picked_one
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.discord_ui.kit.replies import reply, view_of_rows
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.render.deck import headline
from bot.service.tournaments.decks import deck_of, revealed_decks
from bot.service.tournaments.overview import overview
from bot.store.tournaments.records import Tournament

_A_PAGE = 12  # which fit a message however their names are escaped
_LONGEST_NAME = 32


@event_group.command()
@event_option
@app_commands.describe(player="Whose deck")
async def decks(interaction: Interaction, event: EventName = "", player: discord.User | None = None) -> None:
    """Your deck in an event, or anyone's once they are revealed."""
    tournament = await event_meant(interaction, event)
    if player is None and not tournament.revealed:
        current = await overview(matches_of(interaction), tournament.server_id, tournament.id)
        if current.entrant_of(interaction.user.id):
            await _show(interaction, tournament, interaction.user.id)
            return
    await (_show(interaction, tournament, player.id) if player else _list(interaction, tournament, 0))


class DecksButton(Control, template=f"event:decks:{EVENT}:(?P<page>[0-9]{{1,4}})"):
    async def use(self, interaction: Interaction) -> None:
        await _list(interaction, await event_numbered(interaction, self.fields["event"]), int(self.fields["page"]))


class EnteredDeckControl(Control, template=f"event:deck:{EVENT}"):
    """As a menu it names a player, and as a button it means the user."""

    async def use(self, interaction: Interaction) -> None:
        user = picked_one(interaction) or str(interaction.user.id)
        if not (user.isascii() and user.isdecimal() and int(user[:20]) < 2**63):
            raise UserError("That is no player. `/event decks` lists them.")
        await _show(interaction, await event_numbered(interaction, self.fields["event"]), int(user[:20]))


async def _list(interaction: Interaction, tournament: Tournament, page: int) -> None:
    every = await revealed_decks(matches_of(interaction), tournament.server_id, tournament.id)
    if not every:
        raise UserError("That event has no deck to show. `/event standings` shows who has entered.")
    count = -(-len(every) // _A_PAGE)
    page = min(page, count - 1)
    shown = [
        (one, clip(deck.persona, _LONGEST_NAME) or "No Persona") for one, deck in every[page * _A_PAGE :][:_A_PAGE]
    ]
    lines = [f"{wording.title(tournament)} · Decks"]
    lines += [f"· {escape(clip(one.name, _LONGEST_NAME))}: {escape(persona)}" for one, persona in shown]
    lines += [f"-# {page_note(page, count)}"] * (count > 1)
    options = [option(one.name, str(one.user_id), persona) for one, persona in shown]
    turning = page_buttons(page, count, lambda to: f"event:decks:{tournament.id}:{to}")
    view = view_of_rows([[menu(f"event:deck:{tournament.id}", "See a deck…", options)], turning])
    await answer(interaction, "\n".join(lines), view=view)


async def _show(interaction: Interaction, tournament: Tournament, user_id: int) -> None:
    viewer = interaction.user.id
    entrant, deck = await deck_of(matches_of(interaction), tournament.server_id, tournament.id, viewer, user_id)
    persona = " ".join([deck.persona, *map(str, deck.attributes or ())])
    lines = [f"**{escape(entrant.name)}** in {wording.title(tournament)}", escape(headline(persona, deck.size))]
    lines += [f"{one.count} {escape(one.name)}{' (Pre-Game)' * one.pre_game}" for one in deck.entries]
    lines += ["-# Only you can see it until the decks are revealed."] * (not tournament.revealed)
    await reply(interaction, "\n".join(lines), private=True)


CONTROLS = (DecksButton, EnteredDeckControl)
