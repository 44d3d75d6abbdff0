"""Find me a game: choosing a format, a pace and a deck, and then being paired or waiting."""

import re
from collections import Counter
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, SelectOption
from discord.ui import Item

from bot.catalog.decks.starters import find_starter
from bot.discord_ui.features.lobby import wording
from bot.discord_ui.features.lobby.placing import place_for, shared_channels
from bot.discord_ui.features.match import offers
from bot.discord_ui.features.match.challenge import CHALLENGES
from bot.discord_ui.features.match.challenge_inputs import deck_menus
from bot.discord_ui.features.match.wording import your_move
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, menu, option, picked_one
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.layouts import boxed, layout_of, rows_of
from bot.discord_ui.kit.permissions import lacks_bot_user, no_bot_user
from bot.discord_ui.kit.text import escape
from bot.engine import FORMATS
from bot.errors import UserError
from bot.service.lobby.waits import WAIT_DAYS, Seeker, WaitEnded
from bot.service.matches import challenges
from bot.service.matches.challenges import Entrant
from bot.service.servers import CLOCKS
from bot.store.matches.rows import Match

_TERMS = f"(?P<format>{'|'.join(FORMATS)}):(?P<clock>{'|'.join(map(re.escape, CLOCKS))})"
_SHOWN = 16  # how much of the commitment on a screen its controls carry


class TermsControl(Control, template=f"lobby:(?P<changes>find|format|clock):{_TERMS}"):
    """Opens the screen, or changes its format or its pace."""

    async def use(self, interaction: Interaction) -> None:
        chosen = self.fields.groupdict() | {self.fields["changes"]: picked_one(interaction)}
        if chosen["format"] not in FORMATS or chosen["clock"] not in CLOCKS:
            raise UserError("That is no format or pace of mine. Pick one from the menu.")
        waits, server_id, user_id = interaction.client.app.waits, _server(interaction).id, interaction.user.id
        if own := await waits.own(server_id, user_id):
            await _show_wait(interaction, own)
            return
        seeker = Seeker(server_id, user_id, chosen["format"], chosen["clock"], await waits.mark(server_id, user_id))
        await waits.check(seeker)
        found = await _first_rival(interaction, seeker)
        await _ask(interaction, seeker, found[0] if found else None)


class DeckControl(
    Control, template=f"lobby:deck:{_TERMS}:(?P<mark>[0-9a-f]{{8}}):(?P<shown>[0-9a-f]{{{_SHOWN}}}):[0-9b]"
):
    """A deck from a menu, or the button for the built-in one."""

    async def use(self, interaction: Interaction) -> None:
        waits, fields = interaction.client.app.waits, self.fields
        seeker = Seeker(_server(interaction).id, interaction.user.id, fields["format"], fields["clock"], fields["mark"])
        rules = challenges.rules_for(seeker.format, {}, False)
        entrant = await offers.entrant(interaction, rules, picked_one(interaction))
        async with waits.locks[seeker.server_id]:
            match = await _seek(interaction, seeker, entrant, fields["shown"])
        if match.status == "playing":
            await wording.named_if_allowed(partial(_show_match, interaction, match))
        elif match.a_id == seeker.user_id:
            await _show_wait(interaction, match)
        else:
            await _ask(interaction, seeker, match, "This is a new opponent, with a new commitment. Choose again.")


async def _seek(interaction: Interaction, seeker: Seeker, entrant: Entrant, shown: str) -> Match:
    """Returns the match that has begun, the user's new wait, or a wait whose commitment they have yet to see."""
    waits = interaction.client.app.waits
    await waits.check(seeker)
    while found := await _first_rival(interaction, seeker):
        wait, rival = found
        # A player's part of the seed proves nothing unless it comes after the commitment.
        if not wait.commitment.startswith(shown):
            return wait
        interaction.client.limit(interaction, CHALLENGES)
        place = await place_for(interaction, rival, f"{wait.a_name} v {entrant.player.name}")
        try:
            return await waits.pair(seeker, entrant, wait.id, place)
        except WaitEnded:
            continue
    assert isinstance(interaction.user, discord.Member)
    if not shared_channels(interaction, interaction.user):
        raise UserError("There is no text channel here in which you can play and I can post. Ask a server manager.")
    interaction.client.limit(interaction, CHALLENGES)
    return await waits.add(seeker, entrant)


async def _first_rival(interaction: Interaction, seeker: Seeker) -> tuple[Match, discord.Member] | None:
    """The longest wait of someone who shares a channel with the user. Whoever has left the server stops waiting."""
    waits = interaction.client.app.waits
    for wait in await waits.rivals(seeker):
        try:
            rival = await _server(interaction).fetch_member(wait.a_id)
        except discord.NotFound:
            await waits.cancel(seeker.server_id, wait.a_id)
            continue
        if shared_channels(interaction, rival):
            return wait, rival
    return None


def _server(interaction: Interaction) -> discord.Guild:
    if lacks_bot_user(interaction):
        raise UserError(no_bot_user(interaction))
    server = interaction.client.get_guild(interaction.guild_id or 0)
    if server is None or server.me is None:
        raise UserError("I cannot see this server's channels yet. Try again in a minute.")
    return server


async def _ask(interaction: Interaction, seeker: Seeker, wait: Match | None, notice: str = "") -> None:
    waits, format, clock = interaction.client.app.waits, seeker.format, seeker.clock
    commitment = wait.commitment if wait else waits.next_commitment(seeker.server_id)
    lines = [f"**{notice or 'Find me a game'}**"]
    if wait:
        lines.append("Someone is waiting for this. Choose your deck, and the duel begins.")
        lines += [f"Their deck holds {challenges.UNAPPROVED}"] * bool(wait.unapproved)
    else:
        lines.append(f"Choose your deck, and I pair you with the next to ask for this within {WAIT_DAYS} days.")

    formats, clocks = Counter[str](), Counter[str]()
    for one in await waits.counts(seeker.server_id):
        formats[one.format] += one.players
        clocks[one.clock] += one.players * (one.format == format)
    titles = {name: one.title for name, one in FORMATS.items()}
    prefix = f"lobby:deck:{format}:{clock}:{seeker.mark}:{commitment[:_SHOWN]}"
    decks = [SelectOption(label=name) for name in await offers.deck_names(interaction, format)]
    controls: list[Item[Any]] = [
        menu(f"lobby:format:{format}:{clock}", "Format", _options(titles, format, formats)),
        menu(f"lobby:clock:{format}:{clock}", "Pace", _options(CLOCKS, clock, clocks)),
        *deck_menus(prefix, decks).children,
    ]
    if find_starter("", format):
        controls.append(button("Use the basic deck", f"{prefix}:b", ButtonStyle.success))
    text = "\n".join([*lines, wording.commitment_line(commitment)])
    await answer(interaction, "", view=layout_of(boxed(text), *rows_of([*controls, wording.back_button()])))


def _options(labels: dict[str, str], chosen: str, waiting: Counter[str]) -> list[SelectOption]:
    options = [option(label, key, f"{waiting[key]} waiting" if waiting[key] else "") for key, label in labels.items()]
    for one in options:
        one.default = one.value == chosen
    return options


async def _show_wait(interaction: Interaction, wait: Match) -> None:
    text = (
        f"{wording.your_wait(wait)}\nI will ping you when the duel begins.\n{wording.commitment_line(wait.commitment)}"
    )
    buttons = [wording.cancel_button(), wording.back_button()]
    await answer(interaction, "", view=layout_of(boxed(text), *rows_of(buttons)))


async def _show_match(interaction: Interaction, match: Match, named: bool) -> None:
    rival = escape(match.a_name) if named else f"<@{match.a_id}>"
    text = f"**You play {rival}**\n{wording.terms(match.rules.format, match.clock)}"
    text += f"\nMatch {match.id} has begun in <#{match.channel_id}>.\n{wording.commitment_line(match.commitment)}"
    buttons = [wording.link_button("Go to the match", match.server_id, match.channel_id)]
    buttons += [your_move(match.id)] * (match.waiting_on == interaction.user.id)
    await answer(interaction, "", view=layout_of(boxed(text), *rows_of(buttons)))


CONTROLS = (TermsControl, DeckControl)
