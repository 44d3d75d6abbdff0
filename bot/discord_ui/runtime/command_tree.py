"""The slash commands: admits each use, reports its errors, and sends the list to Discord only when it changes."""

import hashlib
import json
import logging

from discord import app_commands

from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.failures import UNREACHABLE, report
from bot.errors import UserError
from bot.service import command_sync

log = logging.getLogger(__name__)


class CommandTree(app_commands.CommandTree[Client]):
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
        database, application_id = self.client.database, self.client.application_id or 0
        commands = sorted(json.dumps(command.to_dict(self), sort_keys=True) for command in self.get_commands())
        digest = hashlib.sha256("\n".join(commands).encode()).hexdigest()
        if await command_sync.is_synced(database, application_id, digest):
            return
        try:
            await self.sync()
        except app_commands.CommandSyncFailure:
            raise
        except UNREACHABLE as error:
            log.warning("Could not send the commands to Discord, and will try again: %s", error)
            return
        await command_sync.note_synced(database, application_id, digest)
        log.info("Sent the commands to Discord", extra={"commands": len(commands)})
