"""Keeps a control from before a restore from acting on whatever now has its match's or its entry's number.

A template calls a match's number `match`, and an entry's number `version`, `entry` or `call`.
"""

import re

import discord

from bot.discord_ui.kit.client import Interaction, UsedControl
from bot.errors import UserError
from bot.service.restarts import lost_part

_ENTRY_FIELDS = ("version", "entry", "call")
_SLACK_SECONDS = 0.5  # less than any restart takes
_LOST = (
    "That control is from before my data was restored, and what it was for is gone, so nothing was done."
    " `/matches` lists your matches as they now stand."
)


class OldControls:
    def __init__(self) -> None:
        self.started_at = 0.0
        # Messages from before this start that have been redrawn since. Discord does not promise to date such an edit.
        self._redrawn: set[int] = set()

    async def use(self, control: UsedControl, interaction: Interaction) -> None:
        """Uses the control, after a check if it names a match."""
        names = control.fields.re.groupindex
        written_at = self._written_before_start(interaction) if "match" in names else None
        if written_at is not None:
            control.fields = await _checked(interaction, control.fields, written_at)
        await control.use(interaction)
        edited = interaction.response.type is discord.InteractionResponseType.message_update
        # A deferred answer need not edit its message, though that of a move always does.
        if written_at is not None and interaction.message and (edited or "version" in names):
            self._redrawn.add(interaction.message.id)

    def _written_before_start(self, interaction: Interaction) -> float | None:
        """When the control's message was last written, by the host's clock. None if that was since this start."""
        message = interaction.message
        if message is None or (message.edited_at is None and message.id in self._redrawn):
            return None
        # Both ends of the age are Discord's, so it does not matter that the host's clock differs.
        age = interaction.created_at - (message.edited_at or message.created_at)
        written_at = interaction.client.clock() - age.total_seconds() + _SLACK_SECONDS
        return written_at if written_at < self.started_at else None


async def _checked(interaction: Interaction, fields: re.Match[str], written_at: float) -> re.Match[str]:
    """The fields to act on. A lost version becomes 0, which no match is at, so that the control answers as stale."""
    name = next((name for name in _ENTRY_FIELDS if fields.groupdict().get(name)), None)
    entry = int(fields[name]) if name else None
    lost = await lost_part(interaction.client.database, written_at, int(fields["match"]), entry)
    if lost is None:
        return fields
    if lost == "entry" and name == "version":
        start, end = fields.span(name)
        if stale := fields.re.fullmatch(f"{fields.string[:start]}0{fields.string[end:]}"):
            return stale
    raise UserError(_LOST)
