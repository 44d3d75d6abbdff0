"""`/clock`: the time left, pausing, and claiming a win on time."""

from contextlib import suppress

from discord import app_commands

from bot.discord_ui.features.match.requests import matches_of, requester_of, viewer_of
from bot.discord_ui.features.match.wording import said
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, on_private_message
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.error_codes import UNREACHABLE
from bot.discord_ui.kit.replies import view_of
from bot.errors import UserError
from bot.service.clocks import pauses, time_left
from bot.service.clocks.limits import duration_text
from bot.service.clocks.pauses import BUTTON_ID
from bot.service.rate_limits import Rate
from bot.service.servers import CLOCKS

# Each one pings the opponent.
REQUESTS = Rate("pauses", 6, 3600)

_ACTIONS = {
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
    match, reading, caption, may_claim = await time_left.status(matches_of(interaction), viewer_of(interaction))
    waited = f"This move has taken {{{reading.clock.seat}}} {duration_text(reading.waited)}."
    lines = [f"{CLOCKS.get(match.clock, match.clock)}.", caption, waited, match.frozen]
    actions = [("Claim the win", "claim")] if may_claim else []
    if match.seat_of(interaction.user.id) and (reading.clock.paused or not match.frozen):
        actions.append(("Resume", "resume") if reading.clock.paused else ("Pause", "pause"))
    buttons = [button(label, BUTTON_ID.format(action=action, match=match.id)) for label, action in actions]
    await answer(interaction, said("\n".join(filter(None, lines)), match.names), view=view_of(*buttons))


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
    Control, template=BUTTON_ID.format(action=f"(?P<action>{'|'.join(_ACTIONS)})", match="(?P<match>[0-9]{1,18})")
):
    async def use(self, interaction: Interaction) -> None:
        try:
            await _do(interaction, self.fields["action"], int(self.fields["match"]))
        finally:
            # An answer is due first, so this is not waited for.
            interaction.client.spawn(_remove_buttons(interaction, int(self.fields["match"])))


async def _remove_buttons(interaction: Interaction, match_id: int) -> None:
    """Takes the buttons off a public notice, once its match is over."""
    if interaction.message and not on_private_message(interaction):
        with suppress(UserError, *UNREACHABLE):  # the match may have been deleted
            if (await matches_of(interaction).match(match_id)).status == "over":
                await interaction.message.edit(view=None)


async def _do(interaction: Interaction, action: str, match_id: int | None = None) -> None:
    if action == "pause":
        interaction.client.limit(interaction, REQUESTS)
    outcome = await _ACTIONS[action](matches_of(interaction), requester_of(interaction, match_id))
    await answer(interaction, outcome)
