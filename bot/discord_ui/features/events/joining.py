"""Joining an event with a deck, and dropping out of it."""

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.discord_ui.features.events import wording
from bot.discord_ui.features.events.finding import EVENT, EventName, event_meant, event_numbered, event_option
from bot.discord_ui.features.events.group import event_group
from bot.discord_ui.features.match.challenge import DeckName, Size
from bot.discord_ui.features.match.challenge_inputs import DeckSizeForm, deck_menus
from bot.discord_ui.features.match.offers import deck_names, decks_of
from bot.discord_ui.features.match.requests import matches_of, player_of
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, button, picked_one
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.replies import open_form, reply, view_of
from bot.discord_ui.kit.suggesting import name_choices, suggester
from bot.discord_ui.kit.text import clip, escape
from bot.errors import UserError
from bot.service.matches import fairness
from bot.service.rate_limits import Rate
from bot.service.tournaments import entering
from bot.service.tournaments.decks import WHEN_REVEALED
from bot.service.tournaments.entering import Joined
from bot.service.tournaments.overview import overview
from bot.store.tournaments.records import Tournament

DROPS = Rate("drops", 5, 3600)  # each is logged, and may ping a player who was waiting

_LONGEST_NOTES = 1200


@suggester
async def _deck_to_enter(interaction: Interaction, typed: str) -> list[Choice[str]]:
    try:
        format = (await event_meant(interaction, interaction.namespace.event or "")).settings.rules.format
    except UserError:
        format = None
    return name_choices(await decks_of(interaction).choices(typed, format))


@event_group.command()
@event_option
@app_commands.describe(deck="One of your decks, or a starter", size="Table mode: the cards in your real Endurance")
@app_commands.autocomplete(deck=_deck_to_enter)
async def join(interaction: Interaction, event: EventName = "", deck: DeckName = "", size: Size | None = None) -> None:
    """Enter an event, or change your deck before it starts."""
    tournament = await event_meant(interaction, event)
    await (_ask_size(interaction, tournament, deck, size) if deck else _ask_deck(interaction, tournament, size))


class JoinButton(Control, template=f"event:join:{EVENT}"):
    async def use(self, interaction: Interaction) -> None:
        await _ask_deck(interaction, await event_numbered(interaction, self.fields["event"]))


class EventDeckMenu(Control, template=f"event:enter:{EVENT}:(?P<size>[0-9]{{1,4}}):[0-9]"):
    async def use(self, interaction: Interaction) -> None:
        tournament = await event_numbered(interaction, self.fields["event"])
        await _ask_size(interaction, tournament, picked_one(interaction), int(self.fields["size"]) or None)


async def _ask_deck(interaction: Interaction, tournament: Tournament, size: int | None = None) -> None:
    _require_channel(interaction, tournament)
    current = await overview(matches_of(interaction), tournament.server_id, tournament.id)
    entrant = current.entrant_of(interaction.user.id)
    if not current.takes_decks or (entrant and (entrant.joined or entrant.status == "disqualified")):
        await _enter(interaction, tournament, "", None)  # they rejoin with the deck that they had, or are told why not
        return
    settings = tournament.settings
    text = f"Choose your deck for {wording.title(tournament)}."
    if entrant:
        text = f"You have entered {wording.title(tournament)}. Choose a deck to replace yours."
    text += f" It stays secret, from the organiser too, {WHEN_REVEALED[settings.reveal]}."
    if settings.banned:
        text += f"\nBanned: {wording.some_of(settings.banned, 1500)}"
    options = [discord.SelectOption(label=name) for name in await deck_names(interaction, settings.rules.format)]
    await reply(interaction, text, private=True, view=deck_menus(f"event:enter:{tournament.id}:{size or 0}", options))


async def _ask_size(interaction: Interaction, tournament: Tournament, deck: str, size: int | None) -> None:
    _require_channel(interaction, tournament)
    if tournament.settings.rules.table and size is None:
        await open_form(interaction, DeckSizeForm(lambda sent, cards: _enter(sent, tournament, deck, cards)))
    else:
        await _enter(interaction, tournament, deck, size)


def _require_channel(interaction: Interaction, tournament: Tournament) -> None:
    channel, member = interaction.client.get_channel(tournament.channel_id), interaction.user
    if interaction.channel_id == tournament.channel_id or not isinstance(member, discord.Member):
        return
    if isinstance(channel, discord.TextChannel) and not channel.permissions_for(member).view_channel:
        raise UserError("You cannot see that event's channel, where its matches are played. Ask its organiser.")


async def _enter(interaction: Interaction, tournament: Tournament, deck: str, size: int | None) -> None:
    player, words = player_of(interaction.user), fairness.words("", interaction.id)
    joined = await entering.join(
        matches_of(interaction), decks_of(interaction), tournament.id, player, deck, words, size
    )
    notes = clip("".join(f"\n-# {escape(note)}" for note in joined.notes), _LONGEST_NOTES)
    await answer(interaction, _welcome(joined) + notes)


def _welcome(joined: Joined) -> str:
    tournament, deck = joined.tournament, f"**{escape(joined.deck_name)}**"
    title, ladder = wording.title(tournament), tournament.settings.system == "ladder"
    text = {
        "entered": f"You are in {title}, with {deck}.",
        "waiting": f"{title} is full, so you are on its waiting list, with {deck}.",
        "deck changed": f"Your deck for {title} is now {deck}.",
        "rejoined": f"You are back in {title}, with the deck that you first entered.",
    }[joined.outcome]
    if joined.outcome != "rejoined":
        text += " I keep a copy, so later changes to the deck do not count"
        until = "the event starts" if tournament.settings.reveal == "start" else "you play"
        text += "." if joined.entrant.joined else f" unless you join again before {until}."
    if joined.entrant.status == "waiting":
        return f"{text}\nI will ping you if a place comes free."
    if ladder:
        return f"{text}\nDuring the season, **Find a game** pairs you."
    late = "You play from the next round. " * (tournament.status == "running")
    return f"{text}\n{late}I will ping you in a thread for each match."


@event_group.command()
@event_option
async def drop(interaction: Interaction, event: EventName = "") -> None:
    """Leave an event. You are asked to confirm."""
    await _ask_to_drop(interaction, await event_meant(interaction, event))


class DropButton(Control, template=f"event:drop:{EVENT}:(?P<step>ask|[0-9]{{1,6}})"):
    """The confirmation holds the round that it was asked in, so an old one gives up no later match."""

    async def use(self, interaction: Interaction) -> None:
        tournament = await event_numbered(interaction, self.fields["event"])
        if self.fields["step"] != str(tournament.round):
            await _ask_to_drop(interaction, tournament)
            return
        interaction.client.limit(interaction, DROPS)
        await entering.drop(matches_of(interaction), tournament.server_id, tournament.id, interaction.user.id)
        await answer(interaction, f"You have left {wording.title(tournament)}.")


async def _ask_to_drop(interaction: Interaction, tournament: Tournament) -> None:
    current = await overview(matches_of(interaction), tournament.server_id, tournament.id)
    entrant = current.entrant_of(interaction.user.id)
    if not tournament.is_open:
        raise UserError("That event has ended, so there is nothing to leave.")
    if entrant is None or entrant.status not in ("entered", "waiting"):
        raise UserError("You are not in that event, so there is nothing to leave.")
    text = f"Leave {wording.title(tournament)}?"
    if any(entrant.number in one.players and one.result is None for one in current.current):
        text += " You lose the match that you have not finished."
    if not entrant.joined:
        text += " If you join again, it is at the end of the list." if current.takes_decks else " You cannot rejoin."
    else:
        back = "can rejoin only while it takes late entries" if current.takes_entries else "cannot rejoin"
        text += f" Your results stand, and you {back}."
    confirm = button("Leave the event", f"event:drop:{tournament.id}:{current.tournament.round}", ButtonStyle.danger)
    await answer(interaction, text, view=view_of(confirm))


CONTROLS = (JoinButton, EventDeckMenu, DropButton)
