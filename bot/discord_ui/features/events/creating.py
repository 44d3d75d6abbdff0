"""Creating an event, starting it, and moving it to another channel."""

from contextlib import suppress
from typing import Literal, cast

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range
from msgspec.structs import replace

from bot.discord_ui.features.events import wording
from bot.discord_ui.features.events.finding import EVENT, EventName, event_meant, event_numbered, event_option
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.events.servers import FOR_THREADS
from bot.discord_ui.features.match.offers import decks_of
from bot.discord_ui.features.match.requests import matches_of, player_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.error_codes import UNREACHABLE
from bot.discord_ui.kit.judges import runs_events
from bot.discord_ui.kit.permissions import NEEDED, lacks_bot_user, no_bot_user
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.suggesting import CLOCK_CHOICES, FORMAT_CHOICES, name_choices, suggester
from bot.errors import UserError
from bot.service.clocks.limits import duration_text
from bot.service.matches.challenges import rules_for
from bot.service.servers import server_settings
from bot.service.tournaments import creating, deck_rules, places, rounds
from bot.service.tournaments.lengths import seconds_in
from bot.service.tournaments.overview import overview
from bot.service.tournaments.settings import CUTS, MOST_IN_ROUND_ROBIN, MOST_PLAYERS, MOST_ROUNDS, SYSTEMS
from bot.service.tournaments.transaction import require_organiser
from bot.store.tournaments.records import Tournament
from bot.store.tournaments.settings import Reveal, Settings, System
from bot.text import counted

Length = Range[str, 1, 40]

_USUAL = Settings()
_LENGTHS = ("30 minutes", "1 hour", "1 day", "3 days", "1 week", "2 weeks", "4 weeks")
_REVEALS = {"start": "At the start", "cut": "At the cut", "end": "At the end", "never": "Only when I say"}


@suggester
async def _lengths(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if (count := typed.strip()).isdecimal():
        return name_choices(counted(int(count[:6]), unit) for unit in ("minute", "hour", "day", "week"))
    return name_choices(_LENGTHS, typed)


@event_group.command()
@app_commands.describe(
    name="What the event is called",
    system="Swiss by default",
    rounds="Swiss: by default, enough to leave one unbeaten player",
    cut="Swiss: how many go on to single elimination; none by default",
    round_length=f"Such as 30 minutes; {duration_text(_USUAL.round_length)} by default",
    season_length=f"Ladder: {duration_text(_USUAL.season_length)} by default",
    starts_in="Such as 2 days; by default, you start it",
    format="By default, the server's",
    martial="Master Format: Martial cards (on by default)",
    primal="Master Format: Primal cards (on by default)",
    urgent="Master Format: Urgent cards (on by default)",
    clock="By default, one that fits the round",
    best_of="Duels in a match; 1 by default",
    table="Players hold real cards, and the bot referees",
    players=f"The cap, past which players wait; {_USUAL.most_players} by default, and {MOST_IN_ROUND_ROBIN} at most"
    " in a round robin",
    late_entry="In the first half of Swiss, or all season on a ladder (on by default)",
    banned="Card titles, with commas between",
    variant="Standard Constructed by default",
    approved_only="Bar cards that I do not know, or that no judge has approved",
    reveal="When decks become public; at the end by default",
)
@app_commands.choices(
    system=[Choice(name=name, value=str(key)) for key, name in SYSTEMS.items()],
    format=FORMAT_CHOICES,
    clock=CLOCK_CHOICES,
    variant=[Choice(name=name, value=str(key)) for key, name in deck_rules.VARIANTS.items()],
    reveal=[Choice(name=name, value=key) for key, name in _REVEALS.items()],
)
@app_commands.choices(cut=[Choice(name=f"Top {size}", value=size) for size in CUTS])
@app_commands.autocomplete(round_length=_lengths, season_length=_lengths, starts_in=_lengths)
async def create(
    interaction: Interaction,
    name: Range[str, 1, creating.LONGEST_NAME],
    system: str = _USUAL.system,
    rounds: Range[int, 1, MOST_ROUNDS] | None = None,
    cut: int = _USUAL.cut,
    round_length: Length = "",
    season_length: Length = "",
    starts_in: Length = "",
    format: str | None = None,
    martial: bool | None = None,
    primal: bool | None = None,
    urgent: bool | None = None,
    clock: str = "",
    best_of: Literal[1, 3] = 1,
    table: bool = False,
    players: Range[int, 2, MOST_PLAYERS] = _USUAL.most_players,
    late_entry: bool = _USUAL.late_entry,
    banned: Range[str, 1, 2000] = "",
    variant: str = _USUAL.variant,
    approved_only: bool = _USUAL.approved_only,
    reveal: str = _USUAL.reveal,
) -> None:
    """Judges and server managers: open a league or a tournament in this channel."""
    bot = interaction.client
    if not await runs_events(interaction):
        raise UserError("Only a judge or a server manager can create an event. `/setup` sets the judge role.")
    server_id, channel_id = _require_venue(interaction)
    if season_length and system != "ladder":
        raise UserError("Only a ladder has a season. Choose that system, or set `round_length` instead.")
    format = format or (await server_settings(bot.database, server_id)).format
    settings = Settings(
        system=cast(System, system), rounds=rounds, cut=cut, clock=clock, best_of=best_of, most_players=players,
        rules=rules_for(format, {"martial": martial, "primal": primal, "urgent": urgent}, table),
        round_length=seconds_in(round_length) if round_length else _USUAL.round_length,
        season_length=seconds_in(season_length) if season_length else _USUAL.season_length,
        late_entry=late_entry, variant=variant, approved_only=approved_only, reveal=cast(Reveal, reveal),
    )  # fmt: skip
    if banned:
        settings = replace(settings, banned=await deck_rules.read_banned(decks_of(interaction), banned))
    starts_at = bot.clock() + seconds_in(starts_in) if starts_in else None
    organiser = player_of(interaction.user)
    made = await creating.create(matches_of(interaction), server_id, channel_id, organiser, name, settings, starts_at)
    text = f"{wording.title(made)} is open for up to {made.settings.most_players} players. Its message follows here."
    text += f" It starts {wording.when(starts_at)}, or when you" if starts_at else " When they have joined,"
    text += " tap **Start** on it. To play as well, tap **Join**."
    if wording.has_late_entry(made.settings) and made.settings.reveal == "start":
        text += (
            "\nIts decks are revealed at the start, so nobody new can enter after that: they could choose a deck to"
            " beat the others. For late entries, cancel it and create one with a later `reveal`."
        )
    await reply(interaction, text, private=True)


def _require_venue(interaction: Interaction) -> tuple[int, int]:
    """Returns the server and the channel, if an event can be held there."""
    channel, held = interaction.channel, interaction.app_permissions
    if lacks_bot_user(interaction):
        raise UserError(no_bot_user(interaction))
    if not (isinstance(channel, discord.TextChannel) and channel.type is discord.ChannelType.text):
        raise UserError(
            "An event opens a thread for each match, so it needs an ordinary text channel. Run this in one."
        )
    # Without the history, a restart could not tell whether a ping had been sent.
    flags = (*FOR_THREADS, "send_messages", "read_message_history")
    if lacking := [NEEDED[flag] for flag in flags if not getattr(held, flag)]:
        raise UserError(f"I lack {' and '.join(lacking)} here. Ask a server manager for that, or use another channel.")
    return channel.guild.id, channel.id


@event_group.command()
@event_option
async def start(interaction: Interaction, event: EventName = "") -> None:
    """Organisers: close the sign-up and pair the first round."""
    await _start(interaction, await event_meant(interaction, event))


class StartButton(Control, template=f"event:start:{EVENT}:(?P<step>ask|now)"):
    """It asks first, as it stands beside the buttons that everyone taps."""

    async def use(self, interaction: Interaction) -> None:
        tournament = await event_numbered(interaction, self.fields["event"])
        require_organiser(tournament, interaction.user.id, manager=await runs_events(interaction))
        if self.fields["step"] == "now" or tournament.status != "signup":
            await _start(interaction, tournament)
            return
        current = await overview(matches_of(interaction), tournament.server_id, tournament.id)
        players = counted(sum(one.status == "entered" for one in current.field.entrants), "player")
        confirm = button("Start now", f"event:start:{tournament.id}:now", ButtonStyle.success)
        text = f"Start {wording.title(tournament)} with {players}? Their decks can then no longer be changed."
        await answer(interaction, text, view=view_of(confirm))


async def _start(interaction: Interaction, tournament: Tournament) -> None:
    by, manager = player_of(interaction.user), await runs_events(interaction)
    started = await rounds.start(matches_of(interaction), tournament.server_id, tournament.id, by, manager=manager)
    then = "Its season has begun." if started.settings.system == "ladder" else "I am opening a thread for each match."
    await answer(interaction, f"{wording.title(started)} has started. {then}")


@event_group.command()
@event_option
async def move(interaction: Interaction, event: EventName = "") -> None:
    """Organisers: carry on an event in this channel. Matches under way stay in their threads."""
    tournament = await event_meant(interaction, event)
    by, manager = player_of(interaction.user), await runs_events(interaction)
    server_id, channel_id = _require_venue(interaction)
    before = await places.move(matches_of(interaction), server_id, tournament.id, channel_id, by, manager=manager)
    await reply(interaction, f"{wording.title(before)} goes on here. Its message follows.", private=True)
    if before.message_id:
        with suppress(*UNREACHABLE):
            old = interaction.client.get_partial_messageable(before.channel_id).get_partial_message(before.message_id)
            await old.edit(content=f"Event {before.id} has moved to <#{channel_id}>.", view=None, attachments=[])


CONTROLS = (StartButton,)
