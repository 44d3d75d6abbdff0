"""Which card a name in a duel file means."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol, runtime_checkable

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from bot.engine.effects.declaring import completed
from bot.engine.model.cards import UNKNOWN, Card
from bot.engine.model.formats import RULES_VERSION, Rules
from bot.engine.model.state import OTHER, SEATS, Seat, State, owner_of
from bot.errors import UserError
from bot.text import fold

# The card of that name for a player of that Persona ("" for none), if there is one. With no name, a card that has
# only that Persona's attributes.
Library = Callable[[str, str], Card | None]


@runtime_checkable
class TypeTwoLibrary(Protocol):
    """A library in which a name may mean another card in Type 2."""

    def in_type_two(self, name: str, persona: str, weapons: tuple[str, ...]) -> Card | None: ...


LARGEST_PILE = 1000
MOST_NAMES = 500

_BEFORE_THE_SECOND_EDITION = ("3.05", "3.05.1")
_COUNTED = re.compile(r"([0-9]{1,9})\s*[x×]?\s+(.+)", re.IGNORECASE)


def is_bare(card: Card) -> bool:
    """Whether its line has a kind and no clause."""
    return card in (Card(card.name, faces=card.faces), Card(card.name, "pregame", automation="manual"))


def _key(name: str) -> str:
    return fold(name) or name.strip()


class Names:
    """The file's own cards first, then the library's."""

    def __init__(self, library: Library, spellings: Iterable[str] = ()) -> None:
        self._library = library
        self._spellings = spellings  # the library's names, for "did you mean"
        self.personas: dict[Seat, str] = {"A": "", "B": ""}
        self.weapons: dict[Seat, tuple[str, ...]] = {"A": (), "B": ()}
        self._type_two = self._format_given = False
        self._known: dict[Seat, dict[str, Card]] = {seat: {_key(UNKNOWN.name): UNKNOWN} for seat in SEATS}
        self._exact: dict[Seat, dict[str, Card]] = {"A": {}, "B": {}}

    @classmethod
    def of(cls, state: State, seat: Seat, library: Library) -> "Names":
        """For reading one player's moves in a duel under way."""
        names = cls(library)
        names.follow(replace(state.rules, version=RULES_VERSION))
        names.personas[seat] = state.player(seat).persona
        names.note_weapons(seat, [state.cards[piece.ref] for piece in state.player(seat).in_play])
        for ref, card in state.cards.items():
            if owner_of(ref) == seat:
                names.define(seat, card)
        return names

    def follow(self, rules: Rules, *, format_given: bool = True) -> None:
        """Under the rules from before the 2nd Edition cards, a name keeps the meaning that it had then."""
        self._type_two = rules.format == "type2" and rules.version not in _BEFORE_THE_SECOND_EDITION
        self._format_given = format_given

    def note_weapons(self, seat: Seat, cards: Iterable[Card]) -> None:
        self.weapons[seat] += tuple(card.title or card.name for card in cards if card.kind == "pregame")

    def declare(self, seat: Seat, card: Card) -> None:
        """A line that gives only a grid completes the library's card that lacks one. So does a bare `pregame`."""
        try:
            known = self._listed(seat, card.name) if self._type_two and is_bare(card) else None
        except UserError:
            known = None  # several have the name, so the line is a card of its own
        if known and (whole := completed(known, card)):
            card = replace(whole, name=card.name, title=known.title or known.name * (known.name != card.name))
        elif known and known.weapon and card.kind == "pregame":
            card = replace(card, weapon=known.weapon, hands=known.hands)
        self.define(seat, card)

    def persona(self, name: str) -> str:
        """A Persona's whole name, where the library knows it."""
        card = self._library("", name) if self._type_two and name else None
        return card.name if card else name

    def _listed(self, seat: Seat, name: str) -> Card | None:
        if self._type_two and isinstance(self._library, TypeTwoLibrary):
            return self._library.in_type_two(name, self.personas[seat], self.weapons[seat])
        return self._library(name, self.personas[seat])

    def _looked_up(self, seat: Seat, name: str) -> Card | None:
        """A title that several cards share means the one of them that the player is known to have."""
        try:
            return self._listed(seat, name)
        except UserError:
            own = [card for card in self._exact[seat].values() if card.title and _key(card.title) == _key(name)]
            if len(own) == 1:
                return own[0]
            # A file that names no format may be older than the 2nd Edition cards, and must still open.
            if not self._format_given and (card := self._first_edition(seat, name)):
                return card
            raise

    def _first_edition(self, seat: Seat, name: str) -> Card | None:
        with suppress(UserError):
            return self._library(name, self.personas[seat])
        return None

    def define(self, seat: Seat, card: Card) -> None:
        if len(self._exact[seat]) >= MOST_NAMES:
            raise UserError(f"A duel has at most {MOST_NAMES} different cards a player. Leave out those not in use.")
        self._known[seat][_key(card.name)] = self._exact[seat][card.name] = card

    def cards(self, seat: Seat) -> list[Card]:
        return list(self._exact[seat].values())

    def attributes(self, seat: Seat) -> tuple[int, ...]:
        """The Master Format attributes of that seat's Persona, if they are known."""
        card = self._library("", self.personas[seat]) if self.personas[seat] else None
        return card.attributes if card else ()

    def find(self, seat: Seat, name: str) -> Card | None:
        card = self._exact[seat].get(name) or self._known[seat].get(_key(name))
        if card is None and 0 < len(name) < 200 and (card := self._looked_up(seat, name)):
            if self._exact[seat].get(card.name, card) != card:
                raise UserError(f"{seat} has two different cards called {card.name}. Keep one of them.")
            self.define(seat, card)
            self._known[seat][_key(name)] = card
        return card

    def card(self, seat: Seat, name: str, borrowed: bool = False) -> Card:
        """A move may name a `borrowed` card: an exchange can put the opponent's in a hand."""
        name = name.strip()
        if not name:
            raise UserError("A card's name is missing.")
        if card := self.find(seat, name) or (self.find(OTHER[seat], name) if borrowed else None):
            return card
        spellings = [*self._exact[seat], *self._spellings]
        close = process.extractOne(name[:100], spellings, scorer=fuzz.ratio, processor=fold, score_cutoff=75)
        hint = f"Did you mean {close[0]}? Otherwise declare" if close else "Check the spelling, or declare"
        raise UserError(f"No card is called “{name[:80]}”. {hint} it with a line such as “card Slash: attack UL UC”.")

    def pile(self, seat: Seat, text: str, borrowed: bool = False) -> list[Card]:
        """A list such as `Head Shot, 29 Thrust`."""
        cards: list[Card] = []
        for item in filter(None, (part.strip() for part in text.split(","))):
            counted = _COUNTED.fullmatch(item)
            own_name = item in self._exact[seat] or _key(item) in self._known[seat]
            if counted and not own_name and (self.find(seat, counted[2]) or not self.find(seat, item)):
                count, item = int(counted[1]), counted[2]
            else:
                count = 1
            if len(cards) + count > LARGEST_PILE:
                raise UserError(f"A pile holds at most {LARGEST_PILE:,} cards. Make it smaller.")
            cards += [self.card(seat, item, borrowed)] * count
        return cards
