"""The slash commands: admits each use, reports its errors, and sends the list to Discord only when it changes."""

import hashlib
import json
import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.error_codes import UNREACHABLE
from bot.discord_ui.kit.failures import report
from bot.errors import UserError
from bot.service import command_sync

log = logging.getLogger(__name__)

_INVALID_BODY = 50035
_FOR_USERS = "for users"
_NO_USER_INSTALL = "/rule and /card work only in servers that added the bot"
_TURN_ON = (
    "%s Install is off, so %s. To turn it on, open the application at https://discord.com/developers/applications,"
    " then Installation, and tick it under Installation Contexts. The commands follow within 5 minutes."
)


class CommandTree(app_commands.CommandTree[Client]):
    _allowed: tuple[bool, bool] | None = None  # whether Guild Install and User Install are on
    _every_command: Sequence[app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu] = ()

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        try:
            self.client.admit(interaction)
        except UserError as error:
            await report(interaction, error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)

    async def sync_if_changed(self) -> None:
        """Sends the commands if they, or the kinds of install that the application allows, have changed."""
        try:
            application = await self.client.application_info()
            guild = application.guild_integration_config is not None
            user = application.user_integration_config is not None
            if guild or user:
                await self._sync(guild=guild, user=user)
                return
            try:  # Discord did not say what is on
                await self._sync(guild=True, user=True)
            except discord.HTTPException as error:
                if error.code != _INVALID_BODY:
                    raise
                await self._sync(guild=True, user=False)
        except app_commands.CommandSyncFailure:
            raise
        except UNREACHABLE as error:
            log.warning("Could not send the commands to Discord, and will try again: %s", error)

    async def _sync(self, *, guild: bool, user: bool) -> None:
        self._allow(guild=guild, user=user)
        database, application_id = self.client.database, self.client.application_id or 0
        commands = sorted(json.dumps(command.to_dict(self), sort_keys=True) for command in self.get_commands())
        digest = hashlib.sha256("\n".join(commands).encode()).hexdigest()
        if await command_sync.is_synced(database, application_id, digest):
            return
        self.client.command_mentions.learn(await self.sync())
        await command_sync.note_synced(database, application_id, digest)
        log.info("Sent the commands to Discord", extra={"commands": len(commands)})

    def _allow(self, *, guild: bool, user: bool) -> None:
        """Asks only for the kinds of install that are on, as Discord refuses every command if one asks for more."""
        if self._allowed == (guild, user):
            return
        self._allowed = guild, user
        for name, on, loss in (("Guild", guild, "no match can be played"), ("User", user, _NO_USER_INSTALL)):
            if not on:
                log.warning(_TURN_ON, name, loss)
        self._every_command = self._every_command or self.get_commands()
        self.clear_commands(guild=None)
        for command in self._every_command:
            # Commands are shared by every client in the process, so what one first asked for is kept on it.
            for_users = command.extras.setdefault(
                _FOR_USERS, bool(command.allowed_installs and command.allowed_installs.user)
            )
            command.allowed_installs = app_commands.AppInstallationType(guild=guild, user=user and for_users)
            if guild or for_users:
                self.add_command(command)
