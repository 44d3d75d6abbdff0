"""The `/event` group. Each module of this package adds its commands with `@event_group.command()`."""

from discord import app_commands

event_group = app_commands.Group(
    name="event",
    description="Leagues and tournaments that run themselves",
    guild_only=True,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
)
