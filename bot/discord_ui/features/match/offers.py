"""A challenge's public message, and what a player brings to a match."""

from collections.abc import Sequence

import discord
import msgspec

from bot.catalog.decks.starters import starters
from bot.discord_ui.features.match.requests import matches_of, player_of
from bot.discord_ui.features.match.wording import said
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import button, on_private_message
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.error_codes import failure_of
from bot.discord_ui.kit.replies import reply, view_of
from bot.discord_ui.kit.text import escape
from bot.engine import FORMATS, Rules
from bot.service.decks import Decks
from bot.service.matches import challenges, fairness
from bot.service.matches.challenges import Entrant
from bot.service.servers import CLOCKS
from bot.store.matches.rows import Match


def decks_of(interaction: Interaction) -> Decks:
    bot = interaction.client
    return Decks(bot.database, bot.settings.data, interaction.user.id, bot.library, interaction.guild_id)


async def deck_names(interaction: Interaction, format: str) -> list[str]:
    own = [deck.name for deck in await decks_of(interaction).own()]
    return list(dict.fromkeys(own + [starter.name for starter in starters(format)]))


async def entrant(
    interaction: Interaction, rules: Rules, deck: str = "", size: int | None = None, phrase: str = ""
) -> Entrant:
    decks, words = decks_of(interaction), fairness.words(phrase, interaction.id)
    listed = (await decks.named(deck, rules.format)).deck
    frozen = challenges.with_size(await decks.frozen(listed, rules.format), rules, size)
    return Entrant(player_of(interaction.user), frozen, words, msgspec.json.encode(listed).decode())


async def publish(interaction: Interaction, match: Match) -> None:
    """Answers the interaction with the challenge, in public."""
    if on_private_message(interaction):  # a private menu must not be used twice
        await answer(interaction, "Your challenge is out.")
    buttons = [button("Accept", f"match:accept:{match.id}", discord.ButtonStyle.success)]
    if match.b_id:
        buttons.append(button("Decline", f"match:off:{match.id}:decline"))
    buttons.append(button("Withdraw", f"match:off:{match.id}:withdraw"))
    view, ping = view_of(*buttons), [match.b_id] if match.b_id else []
    try:
        message_id = await reply(interaction, invitation(match), view=view, ping=ping)
    except discord.HTTPException as error:
        if failure_of(error) != "refused":
            raise
        message_id = await reply(interaction, invitation(match, named=False), view=view, ping=ping)
    await challenges.remember_message(matches_of(interaction), match.id, message_id)


def invitation(match: Match, *, named: bool = True) -> str:
    """The challenge's text. Without `named`, a mention stands for the challenger's name, which a server may block."""
    who = f"**{escape(match.a_name)}**" if named else f"<@{match.a_id}>"
    whom = f"<@{match.b_id}>" if match.b_id else "anyone"
    warning = f"\nThe challenger's deck holds {challenges.UNAPPROVED}" if match.unapproved else ""
    duel = challenges.FRIENDLY if match.friendly else "a duel."
    return f"{who} challenges {whom} to {duel}{warning}\n{_terms(match)}"


def accepted(match: Match, added: Sequence[str]) -> str:
    parts = said(f"Mixed into the shuffle: “{added[0]}” for {{A}}, “{added[1]}” for {{B}}.", match.names)
    friendly = f" It is {challenges.FRIENDLY}" if match.friendly else ""
    text = f"**{escape(match.a_name)}** v **{escape(match.b_name)}**: match {match.id}.{friendly}\n{_terms(match)}"
    return text if match.rules.table else f"{text}\n-# {parts}"


def called_off(match: Match, user_id: int) -> str:
    texts = {"A": "{A} withdrew the challenge.", "B": "{B} declined {A}'s challenge."}
    return said(texts.get(match.seat_of(user_id) or "", "A judge removed {A}'s challenge."), match.names)


def _terms(match: Match) -> str:
    rules = match.rules
    terms = [FORMATS[rules.format].title]
    if FORMATS[rules.format].options:
        terms.append(", ".join(option.title() for option in rules.options) or "no optional rules")
    if rules.table:
        terms.append("table mode")
    terms.append(CLOCKS.get(match.clock, match.clock))
    if match.channel_id != match.offered_in:
        terms.append(f"in <#{match.channel_id}>")
    return " · ".join(terms) + ("" if rules.table else f"\n-# Shuffle commitment: `{match.commitment}`")
