"""Turns an interaction into what the match use cases take."""

import discord

from bot.discord_ui.kit.client import Interaction
from bot.render.duel.pictures import can_draw
from bot.service.matches.finding import Requester
from bot.service.matches.match_service import MatchService
from bot.store.matches.rows import Participant


def matches_of(interaction: Interaction) -> MatchService:
    return interaction.client.app.matches


def requester_of(interaction: Interaction, match_id: int | str | None = None) -> Requester:
    number = None if match_id is None else int(match_id)
    return Requester(interaction.user.id, interaction.guild_id, interaction.channel_id or 0, number)


def viewer_of(interaction: Interaction, match_id: int | str | None = None) -> Requester:
    """A requester who only looks, so the channel's match comes before their practice duel."""
    return requester_of(interaction, match_id)._replace(looking=True)


def player_of(user: discord.User | discord.Member) -> Participant:
    return Participant(user.id, user.display_name if can_draw(user.display_name) else user.name)
