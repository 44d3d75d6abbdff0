"""The `/library` group. Each module of this package adds its commands with `@library.command()`."""

from discord import app_commands

library = app_commands.Group(
    name="library",
    description="The cards that this server has taught me",
    guild_only=True,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
)
