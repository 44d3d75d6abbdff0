"""A duel by slash commands. Every reply is private."""

from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.discord_ui.features.match.move_controls import take_back
from bot.discord_ui.features.match.panel import act, open_panel
from bot.discord_ui.features.match.requests import matches_of, requester_of
from bot.discord_ui.features.match.upkeep import check_board
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.suggesting import Suggester, suggester
from bot.discord_ui.kit.text import CHOICE, clip
from bot.engine import Action
from bot.engine import actions as a
from bot.engine.labels import label
from bot.service.matches import moves, typed_moves

Typed = Range[str, 1, 200]


def _offering(*kinds: type, unless: bool = False) -> Suggester[str]:
    @suggester
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = await typed_moves.suggestions(matches_of(interaction), requester_of(interaction), typed)
        return [_choice(action) for action in found if isinstance(action, kinds) != unless]

    return complete


def _choice(action: Action) -> Choice[str]:
    text = label(action)
    return Choice(name=clip(text, CHOICE), value=text if len(text) <= CHOICE else moves.token(action))


@app_commands.command()
async def hand(interaction: Interaction) -> None:
    """Your hand and your moves, for your eyes only."""
    await check_board(interaction, (await open_panel(interaction, None)).match)


@app_commands.command()
@app_commands.describe(card="An attack you can play now", power="Make it a Power Blow", hidden="Play it face down")
@app_commands.autocomplete(card=_offering(*moves.ATTACKS))
async def attack(interaction: Interaction, card: Typed, power: bool = False, hidden: bool = False) -> None:
    """Play an attack, from your hand or from an Exertion."""
    await act(interaction, None, typed_moves.attack, card, power, hidden)


@app_commands.command()
@app_commands.describe(card="A defense you can play now", power="Make it a Power Block")
@app_commands.autocomplete(card=_offering(*moves.DEFENSES))
async def defend(interaction: Interaction, card: Typed, power: bool = False) -> None:
    """Defend against the next Pending Attack."""
    await act(interaction, None, typed_moves.defend, card, power)


@app_commands.command()
async def take(interaction: Interaction) -> None:
    """Take the hit from the next Pending Attack."""
    await act(interaction, None, typed_moves.take)


@app_commands.command()
@app_commands.describe(purpose="By default, a defense if you are under attack, and otherwise an attack")
@app_commands.autocomplete(purpose=_offering(a.Exert))
async def exert(interaction: Interaction, purpose: Typed = "") -> None:
    """Make a Hard Exertion to search for an attack or a defense."""
    await act(interaction, None, typed_moves.exert, purpose)


@app_commands.command()
@app_commands.describe(draw="How many cards to draw; by default, up to your hand limit")
async def end(interaction: Interaction, draw: Range[int, 0, 99] | None = None) -> None:
    """End your turn and draw."""
    await act(interaction, None, typed_moves.end, draw)


@app_commands.command()
@app_commands.describe(move="A card, a choice or another move that is open to you now")
@app_commands.autocomplete(move=_offering(*moves.ATTACKS, *moves.DEFENSES, unless=True))
async def play(interaction: Interaction, move: Typed) -> None:
    """Play a Special Card, answer a choice, or make any other move."""
    await act(interaction, None, typed_moves.other, move)


@app_commands.command()
async def undo(interaction: Interaction) -> None:
    """Take back your last move, with consent if it showed anything."""
    await take_back(interaction)


COMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (hand, attack, defend, take, exert, end, play, undo)
