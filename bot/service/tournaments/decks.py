"""Entrants' decks: checking one, and who may see it. Until the reveal only its player can, and not the organiser."""

from typing import NamedTuple, cast

import msgspec

from bot.catalog.decks.deck_list import DeckList
from bot.errors import UserError
from bot.service.decks import Decks
from bot.service.matches.match_service import MatchService
from bot.service.tournaments.deck_rules import DeckRules, Variant, admit
from bot.service.tournaments.transaction import find
from bot.store.connection import Connection
from bot.store.tournaments import entrants
from bot.store.tournaments.records import EnteredDeck, Entrant, Tournament
from bot.store.tournaments.settings import Reveal, Settings

WHEN_REVEALED: dict[Reveal, str] = {
    "never": "unless the organiser reveals them",
    "start": "until the event starts",
    "cut": "until the cut",
    "end": "until the event ends",
}


class CheckedDeck(NamedTuple):
    name: str
    entered: EnteredDeck
    notes: list[str]  # what could not be checked, for its player alone


async def checked_deck(decks: Decks, settings: Settings, name: str, words: str, size: int | None) -> CheckedDeck:
    named = await decks.named(name, settings.rules.format)
    rules = DeckRules(settings.rules, cast(Variant, settings.variant), settings.banned, settings.approved_only)
    deck, notes = await admit(decks, named.deck, rules, size)
    return CheckedDeck(named.name, EnteredDeck(deck, msgspec.json.encode(named.deck).decode(), words), notes)


async def deck_of(
    matches: MatchService, server_id: int | None, tournament_id: int, viewer_id: int, user_id: int
) -> tuple[Entrant, DeckList]:
    """Returns that user's list as it was entered, if the viewer may see it."""
    async with matches.database.reading(brief=True) as connection:
        tournament = await find(connection, server_id, tournament_id)
        entrant = await entrants.by_user(connection, tournament_id, user_id)
        if viewer_id != user_id:
            _require_revealed(tournament)
        if entrant and (entrant.joined or viewer_id == user_id) and (listed := await _list(connection, entrant)):
            return entrant, listed
    raise UserError("That player has no deck in this event. `/event standings` shows who has entered.")


async def revealed_decks(
    matches: MatchService, server_id: int | None, tournament_id: int
) -> list[tuple[Entrant, DeckList]]:
    """Returns the list of everyone who has had a place in a round. Raises UserError while they are secret."""
    async with matches.database.reading() as connection:
        _require_revealed(await find(connection, server_id, tournament_id))
        players = [one for one in await entrants.of_tournament(connection, tournament_id) if one.joined]
        return [(one, listed) for one in players if (listed := await _list(connection, one))]


def _require_revealed(tournament: Tournament) -> None:
    if not tournament.revealed:
        when = WHEN_REVEALED[tournament.settings.reveal if tournament.is_open else "never"]
        raise UserError(f"The decks are secret, from the organiser too, {when}. You can see your own.")


async def _list(connection: Connection, entrant: Entrant) -> DeckList | None:
    listed = await entrants.load_list(connection, entrant)
    return msgspec.json.decode(listed, type=DeckList) if listed else None
