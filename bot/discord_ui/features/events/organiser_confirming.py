"""Telling an organiser what an act would do, and the button that does it."""

from typing import cast, get_args

import discord

from bot.discord_ui.features.events.finding import EVENT
from bot.discord_ui.features.match.requests import matches_of, player_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.judges import runs_events
from bot.discord_ui.kit.replies import view_of
from bot.discord_ui.kit.text import DESCRIPTION, clip, escape
from bot.service.tournaments.organising import acts
from bot.service.tournaments.organising.acts import Act, Described, Kind, Seal
from bot.service.tournaments.organising.proposal import Organiser
from bot.service.tournaments.wording import fill
from bot.store.tournaments.records import Tournament
from bot.text import one_line

# For each act, its button and what to say once it is done.
_WORDS: dict[Kind, tuple[str, str]] = {
    "result": ("Enter the result", "The result is entered."),
    "correct": ("Correct the result", "The result is corrected."),
    "swap": ("Swap them", "The pairings are replaced."),
    "extend": ("Extend", "The time is extended."),
    "disqualify": ("Disqualify", "The player is disqualified."),
    "reveal": ("Reveal the decks", "The decks are public."),
    "cancel": ("Cancel the event", "The event is cancelled."),
}
# A reason is too long for a button's id, so it waits in the footer, which shows text as it was typed.
_REASON = "Reason: "
_CHANGED = "The event has changed since I asked, so nothing was done. This is what would happen now."
_ACT = f"(?P<kind>{'|'.join(get_args(Kind))}):(?P<first>[0-9]{{1,15}}):(?P<second>[0-9]{{1,15}})"
_SEAL = "(?P<acts>[0-9]{1,9}):(?P<digest>[0-9a-f]{12})"


async def organiser_of(interaction: Interaction) -> Organiser:
    return Organiser(player_of(interaction.user), await runs_events(interaction))


async def ask(interaction: Interaction, tournament: Tournament, act: Act, reason: str = "") -> None:
    by = await organiser_of(interaction)
    described = await acts.describe(matches_of(interaction), tournament.server_id, tournament.id, by, act)
    await _show(interaction, "", described, act, one_line(reason))


class ConfirmActButton(Control, template=f"event:org:do:{EVENT}:{_ACT}:{_SEAL}"):
    async def use(self, interaction: Interaction) -> None:
        fields, by = self.fields, await organiser_of(interaction)
        act = Act(cast(Kind, fields["kind"]), int(fields["first"]), int(fields["second"]))
        seal = Seal(int(fields["acts"]), fields["digest"])
        embeds = interaction.message.embeds if interaction.message else []
        reason = (embeds[0].footer.text or "").removeprefix(_REASON) if embeds else ""
        server_id, number = interaction.guild_id or 0, int(fields["event"])
        if changed := await acts.confirm(matches_of(interaction), server_id, number, by, act, seal, reason):
            await _show(interaction, _CHANGED, changed, act, reason)
        else:
            await answer(interaction, f"{_WORDS[act.kind][1]} It is announced, and in `/event log` under your name.")


class LeaveItButton(Control, template="event:org:no"):
    async def use(self, interaction: Interaction) -> None:
        await answer(interaction, "Left as it is.")


async def _show(interaction: Interaction, notice: str, described: Described, act: Act, reason: str) -> None:
    tournament, seal = described.tournament, described.seal
    text = "\n".join(["**{event}**", described.question, *(f"- {line}" for line in described.follows)])
    embed = discord.Embed(description=clip(fill(text, tournament, described.entrants, escape), DESCRIPTION))
    if reason:
        embed.set_footer(text=_REASON + reason)
    custom_id = f"event:org:do:{tournament.id}:{act.kind}:{act.first}:{act.second}:{seal.acts}:{seal.digest}"
    confirm = button(_WORDS[act.kind][0], custom_id, discord.ButtonStyle.danger)
    await answer(interaction, notice, embed=embed, view=view_of(confirm, button("Leave it", "event:org:no")))
