"""`/lobby`, which has the first few of everything, and the pages that have the rest."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any, cast

from discord import ButtonStyle, app_commands
from discord.ui import Container, Item, Section, TextDisplay

from bot.discord_ui.features.lobby import wording
from bot.discord_ui.features.lobby.entries import Entry, entries
from bot.discord_ui.features.lobby.visibility import readable
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.judges import is_judge
from bot.discord_ui.kit.layouts import layout_of, rows_of
from bot.discord_ui.kit.paging import page_buttons, page_note
from bot.errors import UserError
from bot.service.lobby import listing
from bot.service.lobby.listing import Part
from bot.service.servers import server_settings
from bot.store.lobby import Listed

_TITLES: dict[Part, str] = {
    "calls": "Calls for a judge",
    "challenges": "Challenges",
    "events": "Events",
    "matches": "Live matches",
}
# In lines on a phone: the room for entries on the first screen and on a page, and the height of one with its button.
_ROOM, _PAGE_ROOM = 12, 20
_HEIGHTS: dict[Part, int] = {"calls": 2, "challenges": 4, "events": 4, "matches": 2}
_MOST_WAITS = 3


@app_commands.command()
@app_commands.guild_only()
async def lobby(interaction: Interaction) -> None:
    """Find a game, and see this server's challenges, events and live matches."""
    await _show_lobby(interaction)


class LobbyButton(Control, template="lobby:home"):
    async def use(self, interaction: Interaction) -> None:
        await _show_lobby(interaction)


class CancelButton(Control, template="lobby:cancel"):
    async def use(self, interaction: Interaction) -> None:
        if await interaction.client.app.waits.cancel(interaction.guild_id or 0, interaction.user.id):
            await _show_lobby(interaction, "You have stopped waiting.")
        else:
            await _show_lobby(interaction, "You were no longer waiting. If you were paired, `/matches` has the match.")


class PageButton(Control, template=f"lobby:page:(?P<part>{'|'.join(_TITLES)}):(?P<page>-?[0-9]{{1,5}})"):
    async def use(self, interaction: Interaction) -> None:
        part = cast(Part, self.fields["part"])
        listed, size = (await _visible(interaction, part))[part], _PAGE_ROOM // _HEIGHTS[part]
        count = max(1, math.ceil(len(listed) / size))
        page = max(0, min(int(self.fields["page"]), count - 1))
        buttons = [*page_buttons(page, count, lambda to: f"lobby:page:{part}:{to}"), wording.back_button()]

        async def show(named: bool) -> None:
            shown = await entries(interaction, part, listed[page * size : (page + 1) * size], named)
            items = _items([Entry(_heading(part, listed)), *(shown or [Entry("There are none now.")])])
            items += [TextDisplay(f"-# {page_note(page, count)}")] * (count > 1)
            await answer(interaction, "", view=layout_of(Container(*items), *rows_of(buttons)))

        await wording.named_if_allowed(show)


async def _show_lobby(interaction: Interaction, notice: str = "") -> None:
    parts = {part: listed for part, listed in (await _visible(interaction)).items() if listed}
    (waiting, action), shares = await _waiting(interaction), _shares(parts)
    more = [button(f"All {part}", f"lobby:page:{part}:0") for part, size in shares.items() if len(parts[part]) > size]

    async def show(named: bool) -> None:
        items: list[Item[Any]] = [TextDisplay(text) for text in (notice, waiting) if text]
        for part, listed in parts.items():
            shown = await entries(interaction, part, listed[: shares[part]], named)
            items += _items([Entry(_heading(part, listed)), *shown])
        if not parts:
            items.append(
                TextDisplay("-# You can see no challenge, event or match here. `/practice` is a duel against me.")
            )
        await answer(interaction, "", view=layout_of(Container(*items), *rows_of([action, *more])))

    await wording.named_if_allowed(show)


async def _waiting(interaction: Interaction) -> tuple[str, Item[Any]]:
    """Who waits for what, and the button that begins or ends the user's own wait."""
    waits, server_id = interaction.client.app.waits, interaction.guild_id or 0
    counts = await waits.counts(server_id)
    lines = [f"{one.players} for {wording.terms(one.format, one.clock)}" for one in counts[:_MOST_WAITS]]
    if others := sum(one.players for one in counts[_MOST_WAITS:]):
        lines.append(f"{others} for other games")
    text = "\n".join(["**Waiting for a game**", *(lines or ["Nobody yet."])])
    if own := await waits.own(server_id, interaction.user.id):
        alone = sum(one.players for one in counts) == 1
        return wording.your_wait(own) + ("" if alone else f"\n{text}"), wording.cancel_button()
    usual = await server_settings(interaction.client.database, server_id)
    return text, button("Find me a game", f"lobby:find:{usual.format}:{usual.clock}", ButtonStyle.primary)


async def _visible(interaction: Interaction, only: Part | None = None) -> dict[Part, list[Listed]]:
    if interaction.guild_id is None:
        raise UserError("Each server has its own lobby. Run this there.")
    database, judge = interaction.client.database, await is_judge(interaction)
    found = await listing.everything(database, interaction.guild_id, interaction.user.id, judge=judge)
    parts = {only: found[only]} if only else found
    open_to_user = await readable(interaction, (c for listed in parts.values() for one in listed for c in one.channels))
    return {part: [one for one in listed if open_to_user.issuperset(one.channels)] for part, listed in parts.items()}


def _shares(parts: dict[Part, list[Listed]]) -> dict[Part, int]:
    """How many of each part the first screen shows: one, and then one more each in turn while there is room."""
    shares, room = dict.fromkeys(parts, 1), _ROOM - sum(_HEIGHTS[part] for part in parts)
    for size in range(2, _ROOM):
        for part, listed in parts.items():
            if len(listed) >= size and room >= _HEIGHTS[part]:
                shares[part], room = size, room - _HEIGHTS[part]
    return shares


def _heading(part: Part, listed: Sequence[Listed]) -> str:
    return f"**{_TITLES[part]}** · {len(listed):,}"


def _items(shown: Sequence[Entry]) -> list[Item[Any]]:
    """Entries with no button share a component, as a message holds few and each adds a gap."""
    items: list[Item[Any]] = []
    for plain, run in groupby(shown, lambda entry: entry.button is None):
        if plain:
            items.append(TextDisplay("\n".join(entry.text for entry in run)))
        else:
            items += [Section(entry.text, accessory=entry.button) for entry in run if entry.button]
    return items


CONTROLS = (LobbyButton, CancelButton, PageButton)
