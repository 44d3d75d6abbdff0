"""`/reminders`: how, and at what hours, a player is reminded."""

import asyncio
from datetime import datetime

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.suggesting import suggester
from bot.discord_ui.kit.text import escape
from bot.errors import UserError
from bot.service.clocks import time_zones
from bot.service.clocks.reminders import WAYS, change_settings, settings_of
from bot.store.clocks import ReminderSettings

_OFF = -1
_HOURS = [Choice(name=f"{hour:02}:00 ({hour % 12 or 12} {'ap'[hour // 12]}m)", value=hour) for hour in range(24)]


@suggester
async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = await asyncio.to_thread(time_zones.suggestions, typed)
    return [Choice(name=f"{name.replace('_', ' ')} (now {_now_in(interaction, name)})", value=name) for name in names]


@app_commands.command()
@app_commands.describe(
    by="How to remind you of a move that is waiting",
    quiet_from="No reminders from this hour",
    quiet_until="Reminders again from this hour",
    time_zone="Type a large city near you",
)
@app_commands.choices(by=[Choice(name=label, value=key) for key, label in WAYS.items()])
@app_commands.choices(
    quiet_from=[Choice(name="No quiet hours", value=_OFF), *_HOURS],
    quiet_until=_HOURS,
)
@app_commands.autocomplete(time_zone=_zones)
async def reminders(
    interaction: Interaction,
    by: str | None = None,
    quiet_from: int | None = None,
    quiet_until: int | None = None,
    time_zone: Range[str, 1, 100] | None = None,
) -> None:
    """Show or change how you are reminded, and your quiet hours."""
    bot, user_id = interaction.client, interaction.user.id
    settings = await settings_of(bot.database, user_id)
    if quiet_from == _OFF:
        quiet_from = quiet_until = 0
    elif (quiet_from is None) != (quiet_until is None) and settings.quiet_from == settings.quiet_until:
        raise UserError("Give both `quiet_from` and `quiet_until`.")
    zone = time_zone and await asyncio.to_thread(time_zones.zone_named, time_zone)
    given = {"way": by, "quiet_from": quiet_from, "quiet_until": quiet_until, "time_zone": zone}
    if changes := {name: value for name, value in given.items() if value is not None}:
        settings = await change_settings(bot.database, user_id, bot.clock(), **changes)
    await answer(interaction, ("Saved.\n" if changes else "") + _summary(interaction, settings))


def _summary(interaction: Interaction, settings: ReminderSettings) -> str:
    way, zone, start, end = settings.way, settings.time_zone, settings.quiet_from, settings.quiet_until
    lines = [
        f"**Reminders:** {WAYS[way]}" + (", or a ping if yours are closed" if way == "dm" else ""),
        f"**Quiet hours:** {'none' if start == end else f'{start:02}:00 to {end:02}:00'}",
        f"**Time zone:** {f'{escape(zone)}, where it is now {_now_in(interaction, zone)}' if zone else 'not set'}",
        "-# These hold on every server. The one ping when a move comes to you is always sent at once.",
    ]
    return "\n".join(lines)


def _now_in(interaction: Interaction, zone: str) -> str:
    return f"{datetime.fromtimestamp(interaction.client.clock(), time_zones.zone(zone)):%H:%M}"
