"""One player's teaching on one server. Every change is saved as their draft at once."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import look_up, name_to_teach
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.titles import CardTitles, in_type_two
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.errors import UserError
from bot.service.library.cards import checked
from bot.service.library.library import Library, LibraryCard, Person
from bot.service.teaching.details import subtitle_names, with_subtitle
from bot.service.teaching.lines import is_finished, lines_of
from bot.service.threads import in_thread
from bot.text import fold, one_line

_SUBTITLED = re.compile(r"(.+?) *[(\[]([^()\[\]]+)[)\]]")
_MOST_LISTED = 6


class Draft(NamedTuple):
    """A card that is being taught."""

    card: CardRecord
    name: str  # by which `Teacher.start` finds it again, while it is not saved
    saved: LibraryCard | None  # the user's draft, or else the approved version
    shipped: CardRecord | None  # the host's card that it completes or corrects

    @property
    def number(self) -> int:
        return self.saved.number if self.saved else 0

    @property
    def is_own(self) -> bool:
        return self.saved is not None and not self.saved.approved

    @property
    def completes(self) -> bool:
        """Whether the bot knows the card already, so that only what it lacks is asked for."""
        return self.shipped is not None and self.shipped.kind != "unknown"

    @property
    def needs_word(self) -> bool:
        """Whether its author has yet to say if its lines are the whole of its text."""
        same = self.shipped and self.completes and _text(self.shipped) == _text(self.card)
        return self.is_own and not is_finished(self.card) and not same

    @property
    def is_ready(self) -> bool:
        """Whether all that a match needs has been given."""
        card = self.card
        gridded = not card.lacks_grid and bool(card.hybrid_grid or not card.hybrid)
        return card.kind != "unknown" and gridded and not self.needs_word


@dataclass(frozen=True)
class Teacher:
    library: Library
    server_id: int | None
    author: Person

    async def start(self, name: str, persona: str = "") -> Draft:
        """The card that a name means in Type 2, or a new one. A name may end with its subtitle in brackets."""
        name = one_line(name)
        title, subtitle = found.groups() if (found := _SUBTITLED.fullmatch(name)) else (name, "")
        catalog = await self.catalog(name, persona, *subtitle_names(subtitle))
        meant = [c for c in await in_thread(CardTitles(catalog, persona, True).meanings, name) if in_type_two(c)]
        if len(meant) > 1:
            names = "; ".join(card.full_name for card in meant[:_MOST_LISTED])
            raise UserError(f"Several cards have that title: {names}. Give its subtitle too, or “Generic” for none.")
        if meant:
            return await self.of_card(meant[0].id)
        card = with_subtitle(CardRecord(id="", title=title, set="", kind="unknown"), subtitle, catalog)
        card_id = checked(card, await self.library.host_catalog()).id
        return await self.of_card(card_id) if await self._in_use(card_id) else Draft(card, name, None, None)

    async def of_card(self, card_id: str) -> Draft:
        saved, shipped = await self._in_use(card_id), (await self.library.host_catalog()).get(card_id)
        card = saved.card if saved else shipped
        if card is None:
            raise UserError("This server's library has no such card. It may have been removed.")
        return Draft(card, card_id, saved, shipped)

    async def reopen(self, number: int) -> Draft:
        """The card of this version, as it now stands."""
        return await self.of_card((await self.library.get(self.server_id, self.author.id, number)).card.id)

    async def catalog(self, *names: str) -> Catalog:
        return await self.library.catalog_for(self.server_id, self.author.id, [name for name in names if name])

    async def incomplete(self, typed: str, limit: int) -> list[str]:
        """The full names of the host's Type 2 cards that lack a grid, and then of those that lack only gems."""
        words, host = fold(typed).split(), await self.library.host_catalog()
        cards = (card for name, card in host.full_names if all(f" {word}" in name for word in words))
        lacking = [card for card in cards if in_type_two(card) and (card.lacks_grid or card.gems is None)]
        return [card.full_name for card in sorted(lacking, key=lambda card: not card.lacks_grid)[:limit]]

    async def change(self, draft: Draft, card: CardRecord) -> Draft:
        host = await self.library.host_catalog()
        if card == draft.card:
            return draft
        card_id = checked(card, host).id
        if draft.card.id not in ("", card_id) and await self.has(card_id):
            raise UserError("Another card has that title and subtitle, so this one cannot. Edit that one instead.")
        saved = await self.library.save(self.server_id, self.author, card, replaces=draft.number or None)
        return Draft(saved.card, saved.card.id, saved, host.get(saved.card.id))

    async def has(self, card_id: str) -> bool:
        """Whether the host, the server or the user has a card with this id."""
        return bool((await self.library.host_catalog()).get(card_id) or await self._in_use(card_id))

    async def submit(self, draft: Draft) -> Draft:
        if not draft.is_own:
            raise UserError("You have changed nothing on this card, so there is nothing to submit.")
        if not draft.is_ready:
            raise UserError("Finish the card first: it needs its kind, any grid, and your word on its text.")
        return draft._replace(saved=await self.library.submit(self.server_id, self.author.id, draft.number))

    async def unsubmitted(self, deck: DeckList | None = None) -> list[Draft]:
        """The user's finished drafts that no judge has seen: all of them, or those of one deck."""
        host = await self.library.host_catalog()
        own = await self.library.drafts(self.server_id, self.author.id)
        if deck:
            used = {card.id for card in (await self._cards_of(deck)).values() if card}
            own = [one for one in own if one.card.id in used]
        drafts = (Draft(one.card, one.card.id, one, host.get(one.card.id)) for one in own if one.status == "draft")
        return [draft for draft in drafts if draft.is_ready]

    async def to_teach(self, deck: DeckList) -> dict[int, str]:
        """The deck's names that are unknown, lack a grid or are half taught, by their place in the deck."""
        cards, own = await self._cards_of(deck), await self.library.drafts(self.server_id, self.author.id)
        host = await self.library.host_catalog()
        half = {one.card.id for one in own if not Draft(one.card, "", one, host.get(one.card.id)).is_ready}
        return {
            place: name
            for place, (name, card) in enumerate(cards.items())
            if card is None or card.kind == "unknown" or card.lacks_grid or card.id in half
        }

    async def start_in(self, deck: DeckList, name: str) -> Draft:
        card = (await self._cards_of(deck)).get(name)
        if card:
            return await self.of_card(card.id)
        # The deck does not mean another Persona's card of this title, so it is a new one.
        others = [other for other in (await self.catalog(name)).named(name) if in_type_two(other)]
        return await self.start(f"{name} ({deck.persona or 'Generic'})" if others else name)

    async def _cards_of(self, deck: DeckList) -> dict[str, CardRecord | None]:
        """What each name means. The Persona and Pre-Game cards come first, as other cards' subtitles name them."""
        catalog = await self.catalog(deck.persona, *(entry.name for entry in deck.entries))
        contents = await in_thread(look_up, deck, catalog, "type2")
        persona, known = contents.deck.persona, {copies.name: copies.card for copies in contents.known}
        entries = sorted(contents.deck.entries, key=lambda entry: not entry.pre_game)
        cards = {name_to_teach(entry.name): known.get(entry.name) for entry in entries}
        generic = fold(persona) in ("", "generic", fold(GENERIC_IMMORTAL))
        return cards if generic else {persona: contents.persona_card} | cards

    async def _in_use(self, card_id: str) -> LibraryCard | None:
        versions = await self.library.history(self.server_id, self.author.id, card_id)
        return min((one for one in versions if one.current), key=lambda one: one.approved, default=None)


def _text(card: CardRecord) -> tuple[object, ...]:
    return card.printed_text, card.label, lines_of(card)
