"""Which event a command or a control means."""

from collections.abc import Sequence
from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.suggesting import choices, suggester
from bot.errors import UserError
from bot.store.tournaments import pairings, rows
from bot.store.tournaments.records import Tournament
from bot.text import fold

EVENT = "(?P<event>[0-9]{1,15})"  # in a control's template
EventName = Range[str, 1, 100]

_STATES = {"signup": "sign-up", "running": "running", "over": "over", "cancelled": "cancelled"}
_MOST_OFFERED = 200
_NO_SUCH = "This server has no such event. Pick one from the list that `event` offers."

T = TypeVar("T")


@suggester
async def _events(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await interaction.client.database.read(rows.of_server, interaction.guild_id or 0, _MOST_OFFERED)
    return choices(((f"{one.name} (#{one.id}, {_STATES[one.status]})", f"#{one.id}") for one in found), typed)


def event_option(command: T) -> T:
    """Decorates a command that takes `event: EventName = ""`, which it passes to `event_meant`."""
    described = app_commands.describe(event="By default, this channel's event, or the server's only one")(command)
    return app_commands.autocomplete(event=_events)(described)


async def event_numbered(interaction: Interaction, number: int | str) -> Tournament:
    """The event that a control names, which must be this server's."""
    found = await interaction.client.database.read(rows.by_id, int(number))
    if found is None or found.server_id != interaction.guild_id:
        raise UserError("This server has no such event. `/lobby` lists those that are open.")
    return found


async def event_meant(interaction: Interaction, typed: str = "") -> Tournament:
    """The event named; else this thread's, this channel's or the only open one; else the latest that has ended."""
    database = interaction.client.database
    if not typed and (pairing := await database.read(pairings.in_thread, interaction.channel_id or 0)):
        return await event_numbered(interaction, pairing.tournament_id)
    every = await database.read(rows.of_server, interaction.guild_id or 0)
    if not every:
        raise UserError("This server has no event yet. `/event create` makes one.")
    fitting = _named(every, typed.strip()) if typed else every
    if not fitting:
        raise UserError(_NO_SUCH)
    fitting = [one for one in fitting if one.is_open] or fitting
    places = (interaction.channel_id, getattr(interaction.channel, "parent_id", None))
    fitting = [one for one in fitting if one.channel_id in places] or fitting
    if len(fitting) > 1 and fitting[0].is_open:
        names = ", ".join(f"“{one.name}”" for one in fitting)
        raise UserError(f"Several events are open: {names}. Pick one from the list that `event` offers.")
    return fitting[0]


def _named(every: Sequence[Tournament], typed: str) -> list[Tournament]:
    return (
        [one for one in every if typed == f"#{one.id}"]
        or [one for one in every if typed == one.name or (fold(typed) and fold(typed) == fold(one.name))]
        or [one for one in every if typed == str(one.id)]
    )
