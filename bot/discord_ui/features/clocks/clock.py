"""`/clock`: the time left, pausing, and claiming a win on time."""

from contextlib import suppress

from discord import app_commands

from bot.discord_ui.features.match.feature import asker, hall_of, onlooker
from bot.discord_ui.features.match.wording import said
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, on_private_message
from bot.discord_ui.kit.deferring import answer, in_time
from bot.discord_ui.kit.failures import UNREACHABLE
from bot.discord_ui.kit.replies import view_of
from bot.service.clocks import pauses, time_left
from bot.service.clocks.limits import spelled
from bot.service.clocks.pauses import BUTTON_ID
from bot.service.clocks.running import own_match, read_open
from bot.service.matches.transaction import MatchTransaction
from bot.service.rate_limits import Rate
from bot.service.servers import CLOCKS
from bot.store.matches import rows

# Each one pings the opponent.
REQUESTS = Rate("pauses", 6, 3600)

_DEEDS = {
    "pause": pauses.pause,
    "agree": pauses.agree_to_pause,
    "refuse": pauses.refuse_pause,
    "resume": pauses.resume,
    "claim": time_left.claim,
}

group = app_commands.Group(
    name="clock",
    description="This match's time",
    guild_only=True,
    allowed_contexts=app_commands.AppCommandContext(guild=True),
)


@group.command()
async def status(interaction: Interaction) -> None:
    """Show the time left in this channel's match."""

    def read(sitting: MatchTransaction) -> tuple[str, list[tuple[str, str]]]:
        match, reading = sitting.match, read_open(sitting)
        waited = f"This move has taken {{{reading.clock.seat}}} {spelled(reading.waited)}."
        lines = [f"{CLOCKS.get(match.clock, match.clock)}.", time_left.caption(sitting), waited, match.frozen]
        deeds = [("Claim the win", "claim")] * time_left.may_claim(sitting, reading)
        if sitting.viewer and (reading.clock.paused or not match.frozen):
            deeds.append(("Resume", "resume") if reading.clock.paused else ("Pause", "pause"))
        buttons = [(label, BUTTON_ID.format(deed=deed, match=match.id)) for label, deed in deeds]
        return said("\n".join(filter(None, lines)), match.names), buttons

    async with in_time(interaction):
        text, buttons = await hall_of(interaction).look(onlooker(interaction), read)
    await answer(interaction, text, view=view_of(*(button(*one) for one in buttons)))


@group.command()
async def pause(interaction: Interaction) -> None:
    """Ask your opponent for a pause, or agree to one."""
    await _do(interaction, "pause")


@group.command()
async def resume(interaction: Interaction) -> None:
    """Ask to end the pause, or agree to."""
    await _do(interaction, "resume")


@group.command()
async def claim(interaction: Interaction) -> None:
    """Claim the win, if your opponent is out of time."""
    await _do(interaction, "claim")


class ClockButton(
    Control, template=BUTTON_ID.format(deed=f"(?P<deed>{'|'.join(_DEEDS)})", match="(?P<id>[0-9]{1,18})")
):
    async def use(self, interaction: Interaction) -> None:
        try:
            await _do(interaction, self.fields["deed"], int(self.fields["id"]))
        finally:
            # An answer is due first, so this is not waited for.
            interaction.client.spawn(_retire(interaction, int(self.fields["id"])))


async def _retire(interaction: Interaction, match_id: int) -> None:
    """Takes the buttons off a public notice, once its match is over."""
    found = await interaction.client.database.read(rows.by_id, match_id)
    if interaction.message and not on_private_message(interaction) and found and found.match.status == "over":
        with suppress(*UNREACHABLE):
            await interaction.message.edit(view=None)


async def _do(interaction: Interaction, deed: str, match_id: int | None = None) -> None:
    hall, user_id, work = hall_of(interaction), interaction.user.id, _DEEDS[deed]
    if deed == "pause":
        interaction.client.limit(interaction, REQUESTS)
    async with in_time(interaction):
        if match_id is None:
            told = await hall.change(asker(interaction), work)
        else:
            told = await hall.change_found(lambda connection: own_match(connection, user_id, match_id), work, user_id)
    await answer(interaction, told)
