"""An organiser's commands. Each only asks: `organiser_confirming.py` has the button that acts."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui.features.events.finding import EventName, event_meant, event_option
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.events.organiser_confirming import ConfirmActButton, LeaveItButton, ask, organiser_of
from bot.discord_ui.features.match.requests import matches_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.suggesting import choices, suggester
from bot.discord_ui.kit.text import CHOICE, clip
from bot.service.clocks.limits import DAY, HOUR
from bot.service.tournaments.histories import Field
from bot.service.tournaments.organising import acts, naming, outcomes
from bot.service.tournaments.organising.acts import Act
from bot.service.tournaments.organising.naming import Outcome
from bot.service.tournaments.transaction import LONGEST_REASON
from bot.service.tournaments.wording import fill, round_name
from bot.text import fold

Player = Range[str, 1, 100]
Reason = Range[str, 1, LONGEST_REASON]
_REASON = "Why. Anyone on the server can read it in the event's log"
_EITHER = "Either player of the match"

CONTROLS = (ConfirmActButton, LeaveItButton)


async def _field(interaction: Interaction, event: str) -> Field:
    tournament = await event_meant(interaction, event)
    acts.require_organiser(tournament, await organiser_of(interaction))
    return await naming.field_of(matches_of(interaction), tournament.server_id, tournament.id)


@suggester
async def _players(interaction: Interaction, typed: str) -> list[Choice[str]]:
    field = await _field(interaction, interaction.namespace.event or "")
    return choices(((f"{one.name} (#{one.number})", f"#{one.number}") for one in field.entrants), typed)


@suggester
async def _rounds(interaction: Interaction, typed: str) -> list[Choice[int]]:
    field = await _field(interaction, interaction.namespace.event or "")
    own = naming.matches_of(field, naming.entrant_named(field, interaction.namespace.player or ""))
    texts = {
        one.round: f"{round_name(field.tournament, one.round).capitalize()}: {outcomes.in_words(one, one.result)}"
        for one in own
        if one.result
    }
    labels = {round: fill(text, field.tournament, field.entrants) for round, text in texts.items()}
    wanted = fold(str(typed))
    return [Choice(name=clip(label, CHOICE), value=round) for round, label in labels.items() if wanted in fold(label)]


@event_group.command()
@event_option
@app_commands.describe(player=_EITHER, result="How it went for that player", reason=_REASON)
@app_commands.autocomplete(player=_players)
async def result(
    interaction: Interaction, player: Player, result: Outcome, reason: Reason = "", event: EventName = ""
) -> None:
    """Organisers: enter the result of a match that was played elsewhere."""
    field = await _field(interaction, event)
    entrant = naming.entrant_named(field, player)
    pairing = naming.open_match(field, entrant)
    act = Act("result", pairing.id, naming.winner_of(pairing, entrant, result))
    await ask(interaction, field.tournament, act, reason)


@event_group.command()
@event_option
@app_commands.describe(
    player=_EITHER, result="How it really went for that player", round="By default, their last", reason=_REASON
)
@app_commands.autocomplete(player=_players)
@app_commands.autocomplete(round=_rounds)
async def correct(
    interaction: Interaction,
    player: Player,
    result: Outcome,
    round: Range[int, 1, 1_000_000] | None = None,
    reason: Reason = "",
    event: EventName = "",
) -> None:
    """Organisers: correct a result. You are first told what follows from it."""
    field = await _field(interaction, event)
    entrant = naming.entrant_named(field, player)
    pairing = naming.finished_match(field, entrant, round)
    act = Act("correct", pairing.id, naming.winner_of(pairing, entrant, result))
    await ask(interaction, field.tournament, act, reason)


@event_group.command()
@event_option
@app_commands.describe(
    player="A player who has not started, or has a bye", other="Whose place they take", reason=_REASON
)
@app_commands.autocomplete(player=_players, other=_players)
async def swap(
    interaction: Interaction, player: Player, other: Player, reason: Reason = "", event: EventName = ""
) -> None:
    """Organisers: replace two pairings of this round, by having two players change places."""
    field = await _field(interaction, event)
    numbers = (naming.entrant_named(field, typed).number for typed in (player, other))
    await ask(interaction, field.tournament, Act("swap", *numbers), reason)


@event_group.command()
@event_option
@app_commands.describe(
    days="Days to add",
    hours="Hours to add",
    minutes="Minutes to add",
    player="Only this player's match",
    reason=_REASON,
)
@app_commands.autocomplete(player=_players)
async def extend(
    interaction: Interaction,
    days: Range[int, 0, 60] = 0,
    hours: Range[int, 0, 1000] = 0,
    minutes: Range[int, 0, 1000] = 0,
    player: Player = "",
    reason: Reason = "",
    event: EventName = "",
) -> None:
    """Organisers: give the round, one match or a ladder's season more time."""
    field = await _field(interaction, event)
    only = naming.open_match(field, naming.entrant_named(field, player)).id if player else 0
    await ask(interaction, field.tournament, Act("extend", days * DAY + hours * HOUR + minutes * 60, only), reason)


@event_group.command()
@event_option
@app_commands.describe(player="Who is out, for good", reason=_REASON)
@app_commands.autocomplete(player=_players)
async def disqualify(interaction: Interaction, player: Player, reason: Reason = "", event: EventName = "") -> None:
    """Organisers: disqualify a player. You are asked to confirm."""
    field = await _field(interaction, event)
    await ask(interaction, field.tournament, Act("disqualify", naming.entrant_named(field, player).number), reason)


@event_group.command()
@event_option
async def reveal(interaction: Interaction, event: EventName = "") -> None:
    """Organisers: make every deck public now. You are asked to confirm."""
    await ask(interaction, await event_meant(interaction, event), Act("reveal"))


@event_group.command()
@event_option
@app_commands.describe(reason=_REASON)
async def cancel(interaction: Interaction, reason: Reason = "", event: EventName = "") -> None:
    """Organisers: end the event with no champion. You are asked to confirm."""
    await ask(interaction, await event_meant(interaction, event), Act("cancel"), reason)
