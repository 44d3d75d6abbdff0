"""Challenging, and answering a challenge."""

import re
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.catalog.decks.starters import find_starter, starters
from bot.discord_ui.features.match import offers
from bot.discord_ui.features.match.challenge_inputs import (
    DeckSizeForm,
    NoThread,
    can_open_thread,
    deck_menus,
    free_channels,
    new_thread,
    offer_channels,
)
from bot.discord_ui.features.match.move_controls import MATCH
from bot.discord_ui.features.match.panel import show
from bot.discord_ui.features.match.requests import matches_of, player_of, requester_of
from bot.discord_ui.features.match.upkeep import require_posting
from bot.discord_ui.kit.client import Interaction
from bot.discord_ui.kit.controls import Control, picked_one
from bot.discord_ui.kit.deferring import answer
from bot.discord_ui.kit.error_codes import UNREACHABLE
from bot.discord_ui.kit.judges import is_judge
from bot.discord_ui.kit.replies import open_form, reply
from bot.discord_ui.kit.suggesting import CLOCK_CHOICES, FORMAT_CHOICES, name_choices, suggester
from bot.engine import FORMATS, Rules
from bot.errors import UserError
from bot.service import rematch
from bot.service.learning.practice import format_for
from bot.service.matches import challenges, fairness
from bot.service.matches.challenges import LARGEST_DECK, SMALLEST_DECK, Terms
from bot.service.matches.fairness import LONGEST_PHRASE
from bot.service.rate_limits import Rate
from bot.service.servers import CLOCKS, server_settings
from bot.store.matches.rows import Match, Participant
from bot.text import fold

CHALLENGES = Rate("challenges", 5, 600)

DeckName = Range[str, 1, 100]
Size = Range[int, SMALLEST_DECK, LARGEST_DECK]
Phrase = Range[str, 1, LONGEST_PHRASE]
_OWN = {
    "deck": "One of your decks, or a starter",
    "size": "Table mode: how many cards your real Endurance holds",
    "phrase": "Any words, to add to the seed of the shuffle; they are made public",
}
_PHRASE = "\n-# Your phrase: "
_SAME_DECK = "="  # no deck can have this name


class ChallengeDraft(NamedTuple):
    """A challenge that lacks only its deck."""

    rival: Participant | None
    rules: Rules
    clock: str
    thread: bool
    size: int | None
    phrase: str
    friendly: bool


@suggester
async def _deck_to_challenge(interaction: Interaction, typed: str) -> list[Choice[str]]:
    format = interaction.namespace.format if interaction.namespace.format in FORMATS else None
    return name_choices(await offers.decks_of(interaction).choices(typed, format))


@suggester
async def _deck_to_accept(interaction: Interaction, typed: str) -> list[Choice[str]]:
    format = (await challenges.offer_for(matches_of(interaction), requester_of(interaction))).rules.format
    return name_choices(await offers.decks_of(interaction).choices(typed, format))


@app_commands.command()
@app_commands.describe(
    opponent="Leave this out for an open challenge",
    format="By default, that of the starter you name, or else the server's",
    clock="By default, the server's",
    thread="Play in a new thread",
    table="You hold real cards, and the bot referees",
    martial="Master Format: Martial Attacks and Blocks (on by default)",
    primal="Master Format: Primal Attacks and Blocks (on by default)",
    urgent="Master Format: Urgent Attacks and Defenses (on by default)",
    friendly="Unrated: the result changes no rating or leaderboard",
    **_OWN,
)
@app_commands.choices(format=FORMAT_CHOICES, clock=CLOCK_CHOICES)
@app_commands.autocomplete(deck=_deck_to_challenge)
async def challenge(
    interaction: Interaction,
    opponent: discord.Member | None = None,
    format: str | None = None,
    deck: DeckName = "",
    clock: str | None = None,
    thread: bool = False,
    table: bool = False,
    size: Size | None = None,
    martial: bool | None = None,
    primal: bool | None = None,
    urgent: bool | None = None,
    phrase: Phrase = "",
    friendly: bool = False,
) -> None:
    """Challenge a player, or anyone, to a duel."""
    require_posting(interaction, new_thread=thread)
    if opponent and opponent.bot:
        raise UserError("Bots do not accept challenges. `/practice` is a duel against me.")
    if opponent == interaction.user:
        raise UserError("You cannot challenge yourself. Name another player, or nobody for an open challenge.")
    settings = await server_settings(interaction.client.database, interaction.guild_id)
    if not format:
        own = deck and fold(deck) in {fold(one.name) for one in await offers.decks_of(interaction).own()}
        format = settings.format if own else format_for(deck, settings.format)
    rules = challenges.rules_for(format, {"martial": martial, "primal": primal, "urgent": urgent}, table)
    rival = player_of(opponent) if opponent else None
    draft = ChallengeDraft(rival, rules, clock or settings.clock, thread, size, phrase, friendly)
    if deck or find_starter("", format):
        await _offer(interaction, draft, deck)
        return
    options = [discord.SelectOption(label=name) for name in await offers.deck_names(interaction, format)]
    flags = "".join(option[0] for option in rules.options) + "T" * table + "H" * thread + "F" * friendly
    prefix = f"match:offer:{rival.id if rival else 0}:{format}:{draft.clock}:{flags}:{size or 0}"
    # The phrase is too long for an id, so it waits in the message.
    text = "Choose your deck, and the challenge goes out." + (_PHRASE + fold(phrase) if fold(phrase) else "")
    await reply(interaction, text, private=True, view=deck_menus(prefix, options))


class ChallengerDeckMenu(
    Control,
    template=rf"match:offer:(?P<rival>[0-9]{{1,20}}):(?P<format>{'|'.join(FORMATS)})"
    rf":(?P<clock>{'|'.join(map(re.escape, CLOCKS))}):(?P<flags>[a-zTHF]*):(?P<size>[0-9]{{1,4}}):[0-9]",
):
    async def use(self, interaction: Interaction) -> None:
        flags, size = self.fields["flags"], int(self.fields["size"]) or None
        require_posting(interaction, new_thread="H" in flags)
        phrase = interaction.message.content.partition(_PHRASE)[2] if interaction.message else ""
        go_on = partial(self._go_on, picked_one(interaction), phrase)
        if "T" in flags and size is None:  # the form comes before the slow look-up of the rival
            await open_form(interaction, DeckSizeForm(go_on))
        else:
            await go_on(interaction, size)

    async def _go_on(self, deck: str, phrase: str, interaction: Interaction, size: int | None) -> None:
        format, flags, rival = self.fields["format"], self.fields["flags"], None
        if interaction.guild and (rival_id := int(self.fields["rival"])):
            try:
                rival = player_of(await interaction.guild.fetch_member(rival_id))
            except discord.NotFound:
                raise UserError("That player has left this server. `/match challenge` makes another.") from None
        rules = challenges.rules_for(format, {name: name[0] in flags for name in FORMATS[format].options}, "T" in flags)
        draft = ChallengeDraft(rival, rules, self.fields["clock"], "H" in flags, size, phrase, "F" in flags)
        await _offer(interaction, draft, deck)


async def _offer(interaction: Interaction, draft: ChallengeDraft, deck: str) -> None:
    if draft.rules.table and draft.size is None:
        await open_form(interaction, DeckSizeForm(lambda sent, n: _offer(sent, draft._replace(size=n), deck)))
        return
    matches, here, rival = matches_of(interaction), interaction.channel_id or 0, draft.rival
    thread = draft.thread or (can_open_thread(interaction) and await challenges.is_taken(matches, here))
    await challenges.check_room(matches, interaction.user.id, None if thread else here)
    entrant = await offers.entrant(interaction, draft.rules, deck, draft.size, draft.phrase)
    interaction.client.limit(interaction, CHALLENGES)
    place, refusal = here, None
    if thread:
        try:
            place = await new_thread(interaction, f"{entrant.player.name} v {rival.name if rival else 'anyone'}")
        except NoThread as error:
            refusal = error
    terms = Terms(interaction.guild_id, place, draft.rules, draft.clock, friendly=draft.friendly)
    match = await challenges.challenge(matches, terms, entrant, rival, offered_in=here, even_if_taken=bool(refusal))
    await offers.publish(interaction, match)
    if refusal and await challenges.is_taken(matches, here):
        await offer_channels(interaction, match.id, refusal)
    elif refusal:
        await reply(interaction, f"{refusal} This channel is free, so the duel will be played here.", private=True)


class FreeChannelMenu(Control, template=f"match:place:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        free = {str(channel.id): channel.id async for channel in free_channels(interaction)}
        if not (place := free.get(picked_one(interaction))):
            raise UserError("That channel is no longer free. Pick another.")
        requester = requester_of(interaction, self.fields["match"])
        match = await challenges.move_offer(matches_of(interaction), requester, place)
        then = "" if match.a_id == interaction.user.id else " Tap **Accept** again to begin it."
        await answer(interaction, f"The duel will be played in <#{place}>.{then}")
        await _rewrite(interaction, match, offers.invitation(match), keep_buttons=True)


@app_commands.command()
@app_commands.describe(**_OWN)
@app_commands.autocomplete(deck=_deck_to_accept)
async def accept(interaction: Interaction, deck: DeckName = "", size: Size | None = None, phrase: Phrase = "") -> None:
    """Accept the challenge in this channel."""
    match = await challenges.offer_for(matches_of(interaction), requester_of(interaction))
    if size:
        await _begin(interaction, match, deck, size, phrase)
    elif deck or phrase:
        await _ask_size(interaction, match, deck, phrase)
    else:
        await _ask_deck(interaction, match)


class AcceptButton(Control, template=f"match:accept:{MATCH}"):
    async def use(self, interaction: Interaction) -> None:
        await _ask_deck(
            interaction,
            await challenges.offer_for(matches_of(interaction), requester_of(interaction, self.fields["match"])),
        )


class AccepterDeckMenu(Control, template=f"match:deck:{MATCH}:[0-9]"):
    async def use(self, interaction: Interaction) -> None:
        offer = await challenges.offer_for(matches_of(interaction), requester_of(interaction, self.fields["match"]))
        await _ask_size(interaction, offer, picked_one(interaction))


async def _ask_deck(interaction: Interaction, match: Match) -> None:
    names = await offers.deck_names(interaction, match.rules.format)
    last = await rematch.last_match(matches_of(interaction), match, interaction.user.id)
    had_persona = last and last[1].decks[last[0].seat_of(interaction.user.id) == "B"].persona
    # With no deck of their own, a player is spared the menu wherever there is a built-in deck.
    built_in = find_starter("", match.rules.format)
    if built_in and len(names) == len(starters(match.rules.format)) and not had_persona:
        await _ask_size(interaction, match, built_in.name)
        return
    options = [discord.SelectOption(label=name) for name in names]
    if last:
        options.insert(0, discord.SelectOption(label="The same deck as last time", value=_SAME_DECK))
    view = deck_menus(f"match:deck:{match.id}", options)
    await reply(interaction, f"Choose your deck, and the {_kind(match)} begins.", private=True, view=view)


def _kind(match: Match) -> str:
    return "unrated friendly" if match.friendly else "duel"


async def _ask_size(interaction: Interaction, match: Match, deck: str, phrase: str = "") -> None:
    if match.rules.table and deck != _SAME_DECK:
        await open_form(interaction, DeckSizeForm(lambda sent, size: _begin(sent, match, deck, size, phrase)))
    else:
        await _begin(interaction, match, deck, None, phrase)


async def _begin(interaction: Interaction, match: Match, deck: str, size: int | None, phrase: str) -> None:
    matches, place = matches_of(interaction), None
    if deck == _SAME_DECK and (last := await rematch.last_match(matches, match, interaction.user.id)):
        words = fairness.words(phrase, interaction.id)
        entrant = await rematch.again(offers.decks_of(interaction), *last, player_of(interaction.user), words)
    else:
        entrant = await offers.entrant(interaction, match.rules, deck, size, phrase)
    if can_open_thread(interaction) and await challenges.is_taken(matches, match.channel_id):
        await challenges.offer_for(matches, requester_of(interaction, match.id))  # a second tap must not open a thread
        try:
            place = await new_thread(interaction, f"{match.a_name} v {entrant.player.name}")
        except NoThread as refusal:
            await offer_channels(interaction, match.id, refusal)
            return
    match_view, added = await challenges.accept(matches, requester_of(interaction, match.id), entrant, place)
    try:
        await show(interaction, match_view, f"The {_kind(match)} has begun.")
    finally:
        await _rewrite(interaction, match, offers.accepted(match_view.match, added))


@app_commands.command()
async def decline(interaction: Interaction) -> None:
    """Turn down a challenge to you in this channel."""
    await _call_off(interaction, None)


@app_commands.command()
async def withdraw(interaction: Interaction) -> None:
    """Take back your challenge in this channel."""
    await _call_off(interaction, None)


class CallOffButton(Control, template=f"match:off:{MATCH}:(decline|withdraw)"):
    async def use(self, interaction: Interaction) -> None:
        await _call_off(interaction, self.fields["match"])


async def _call_off(interaction: Interaction, number: str | None) -> None:
    judge = await is_judge(interaction)
    match = await challenges.call_off(matches_of(interaction), requester_of(interaction, number), judge=judge)
    text = offers.called_off(match, interaction.user.id)
    await answer(interaction, text)
    await _rewrite(interaction, match, text)


async def _rewrite(interaction: Interaction, offer: Match, text: str, *, keep_buttons: bool = False) -> None:
    """Edits the challenge's message. If that fails, as in an archived thread, its buttons still answer truly."""
    if offer.message_id:
        with suppress(*UNREACHABLE):
            message = interaction.client.get_partial_messageable(offer.offered_in).get_partial_message(offer.message_id)
            await message.edit(content=text, view=discord.utils.MISSING if keep_buttons else None)


SUBCOMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (challenge, accept, decline, withdraw)


CONTROLS = (ChallengerDeckMenu, FreeChannelMenu, AcceptButton, AccepterDeckMenu, CallOffButton)
