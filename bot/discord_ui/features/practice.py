"""`/practice`, and the button that does the same."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from discord import ButtonStyle, app_commands
from discord.ui import Item

from bot.catalog.decks.starters import find_starter, starters
from bot.discord_ui.features.match import offers, panel
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.kit.client import Client, Interaction
from bot.discord_ui.kit.controls import Control, button
from bot.discord_ui.kit.suggesting import FORMAT_CHOICES, name_choices, suggester
from bot.service.learning import practice
from bot.service.matches import challenges
from bot.service.matches.challenges import Terms
from bot.service.matches.match_view import MatchView
from bot.service.rate_limits import Rate
from bot.service.servers import server_settings

_RATE = Rate("practice", 10, 600)
_WELCOME = "A practice duel: only you see it, it is not rated, and `/undo` is free. `/practice` brings you back to it."
_RESUMED = "Your practice duel goes on. For another, use `/practice` with restart set to True."
# By server and user, so that a double tap begins one duel. A server's interactions all reach the same process.
_opening: WeakValueDictionary[tuple[int | None, int], asyncio.Lock] = WeakValueDictionary()

Name = app_commands.Range[str, 1, 100]


@app_commands.command(name="practice")
@app_commands.describe(
    format="The server's, unless a starter deck that you name says otherwise",
    deck="A starter or a deck of your own. Any starter if you leave it out",
    opponent="The starter that the bot plays. Any if you leave it out",
    restart="Give up the practice duel under way, and begin another",
)
@app_commands.choices(format=FORMAT_CHOICES)
async def practice_command(
    interaction: Interaction,
    format: str = "",
    deck: Name | None = None,
    opponent: Name | None = None,
    restart: bool = False,
) -> None:
    """Duel the bot, in private and unrated."""
    await _open(interaction, format, deck or "", opponent or "", restart=restart)


def practice_button() -> Item[Any]:
    return button("Practice now", "practice:open", ButtonStyle.success)


class PracticeButton(Control, template="practice:open"):
    async def use(self, interaction: Interaction) -> None:
        await _open(interaction)


async def _open(
    interaction: Interaction, format: str = "", deck: str = "", opponent: str = "", *, restart: bool = False
) -> None:
    matches = matches_of(interaction)
    async with _opening.setdefault((interaction.guild_id, interaction.user.id), asyncio.Lock()):
        current = await practice.under_way(matches, requester_of(interaction))
        if current and not restart:
            match_view, notice = await matches.view(requester_of(interaction, current)), _RESUMED
        else:
            match_view, notice = await _begin(interaction, format, deck, opponent, current), _WELCOME
    await panel.show(interaction, match_view, notice)


async def _begin(interaction: Interaction, format: str, deck: str, opponent: str, current: int | None) -> MatchView:
    bot, matches = interaction.client, matches_of(interaction)
    bot.limit(interaction, _RATE)
    format = format or practice.format_for(deck or opponent, await _usual_format(interaction))
    rules = challenges.rules_for(format, {}, table=False)
    if not (deck or opponent) and (built_in := find_starter("", format)):
        deck = opponent = built_in.name  # the simplest duel, for one who has chosen nothing
    player = await offers.entrant(interaction, rules, deck or practice.any_starter(format).name)
    other = await practice.bot_entrant(opponent, format, bot.settings.data)
    if current:  # only now, so that a mistyped deck does not cost the duel under way
        await practice.give_up(matches, requester_of(interaction, current))
    terms = Terms(interaction.guild_id, interaction.channel_id or 0, rules, private=True)
    return await challenges.start_match(matches, terms, player, other)


async def _usual_format(interaction: Interaction) -> str:
    return (await server_settings(interaction.client.database, interaction.guild_id)).format


@practice_command.autocomplete("deck")
@suggester
async def _decks(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    own = [deck.name for deck in await offers.decks_of(interaction).own()]
    return name_choices(dict.fromkeys([*own, *_starters(interaction)]), typed)


@practice_command.autocomplete("opponent")
@suggester
async def _opponents(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return name_choices(_starters(interaction), typed)


def _starters(interaction: Interaction) -> list[str]:
    return [starter.name for starter in starters(interaction.namespace.format)]


async def setup(bot: Client) -> None:
    bot.tree.add_command(practice_command)
    bot.add_dynamic_items(PracticeButton)
