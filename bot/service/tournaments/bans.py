"""Banned cards: reading an organiser's list, the rulebooks' own lists, and finding them in a deck."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog, persona_of
from bot.catalog.decks.contents import Contents
from bot.catalog.decks.rules.report import listed
from bot.catalog.decks.titles import bare_title, is_slip
from bot.catalog.errata import first_edition
from bot.catalog.search import search_cards
from bot.errors import UserError
from bot.text import clip, fold, normalize, one_line

MOST_BANS = 50
LONGEST_TITLE = 80
LONGEST_LIST = 2000

# A title in quotation marks, or else all up to the next separator. Commas in brackets separate nothing.
_PIECE = re.compile(r'\s*(?:["“„]([^"“”\n]*)["“”]|((?:\([^()\n]*\)|[^,;\n])+))[ \t]*(,?)')
_MOST_COMMAS = 3  # in one title


class Held(NamedTuple):
    """One line of a deck list, or its Persona."""

    name: str  # as the list has it
    card: CardRecord | None
    pre_game: bool

    @property
    def keys(self) -> set[str]:
        """Every name under which it can be banned."""
        if card := self.card:
            names = {card.title, card.name, *card.aliases, *([persona_of(card)] if card.kind == "persona" else [])}
            return {key(f"{name} {owner}") for name in names for owner in ("", *card.owners)}
        bare = bare_title(self.name)
        return {key(name) for name in (self.name, bare, *re.split(r":| - ", bare))}

    def is_called(self, title: str) -> bool:
        """A card that we do not know is not let through by a slip in its title, or by a number after it."""
        wanted = key(title)
        if self.card:
            return wanted in self.keys
        plain = {re.sub(r" \w{2,4} \d{3}$", "", name) for name in self.keys}
        return any(name == wanted or (len(wanted) > 7 and is_slip(name, wanted)) for name in self.keys | plain)


class RulebookBan(NamedTuple):
    title: str
    which: str = ""  # which card of that title, if not all
    is_meant: Callable[[Held], bool | None] = lambda held: True  # None where we cannot tell

    @property
    def name(self) -> str:
        return f"{self.title} ({self.which})" if self.which else self.title


def _printing(title: str, number: str) -> RulebookBan:
    def is_meant(held: Held) -> bool | None:
        numbers = (held.card.number, *held.card.aliases) if held.card else ()
        if any(_digits_joined(number) in _digits_joined(name) for name in (held.name, *numbers)):
            return True
        return False if (held.card and held.card.number) or re.search(r"-\d{3}", held.name) else None

    return RulebookBan(title, number, is_meant)


def _digits_joined(text: str) -> str:
    return re.sub(r" 0*", "", fold(text))


# Type Two Rulebook 1.8, pages 49 and 50.
TYPE_TWO_BANS = (
    _printing("Quickening", "HTGQ-036"),
    RulebookBan("Highlander the Video Game"),
    RulebookBan("Golden Turkey"),
    _printing("There Can Be Only One", "HTVG-002"),
    RulebookBan("The Curse", "In Game", lambda held: not held.pre_game),
)
# The Type One rulebook, page 61. It also bans two cards of the Duncan Collection that no title tells from others.
TYPE_ONE_BANS = (
    *TYPE_TWO_BANS,
    RulebookBan("Face of Death"),
    RulebookBan("Zeist"),
    RulebookBan("The Eyes Have It", "the Plot", lambda held: held.card.plot if held.card else None),
    RulebookBan("Season Six", "First Edition", lambda held: first_edition(held.card) if held.card else None),
)


def key(name: str) -> str:
    return fold(name.replace("&", " and "))


def held_in(contents: Contents) -> Iterator[Held]:
    if contents.persona_card:
        yield Held(contents.deck.persona, contents.persona_card, True)
    elif contents.deck.persona:
        yield Held(contents.persona.name if contents.persona else contents.deck.persona, None, True)
    yield from (Held(copies.name, copies.card, copies.card.pre_game) for copies in contents.known)
    yield from (Held(question.entry.name, None, question.entry.pre_game) for question in contents.unknown)


def names_in(typed: str) -> list[str]:
    """Every name that the list may hold, for looking in a server's library."""
    pieces = _pieces(typed)
    return [name for start in range(len(pieces)) for name in _joined(pieces, start)]


def read_bans(typed: str, catalog: Catalog) -> tuple[str, ...]:
    """Returns the bans as the catalog spells them. Raises UserError that names every title which it cannot take.

    A title bans every printing and every Persona's version. `Title: Part` or `Title (Persona)` bans only that card.
    """
    pieces, start, bans, faults = _pieces(typed), 0, dict[str, str](), []
    while start < len(pieces):
        names = _joined(pieces, start)
        # The longest run that names a card, as a title may hold commas.
        count = next((count for count in range(len(names), 1, -1) if _spelt(names[count - 1], catalog)), 1)
        name, quoted = names[count - 1], pieces[start].quoted
        start += count
        if any(card.basic and key(card.title) == key(name) for card in catalog.named(name)):
            faults.append(f"Every deck needs {name}, so it cannot be banned.")
        elif len(name) > LONGEST_TITLE:
            faults.append(f"“{clip(name, 30)}” is too long for a title. Put a comma or a semicolon between titles.")
        elif spelt := _spelt(name, catalog) or (name if quoted else ""):
            bans.setdefault(key(spelt), spelt)
        else:
            near = list(dict.fromkeys(card.title for card in search_cards(catalog, name)))[:3]
            meant = f"Did you mean {listed(near, 'or')}? " if near else ""
            faults.append(f'“{name}” is not a known card. {meant}To ban it as it is spelt, write "{name}".')
    if faults:
        raise UserError("\n".join([*faults[:5], *([f"And {len(faults) - 5} more."] if faults[5:] else [])]))
    if len(bans) > MOST_BANS:
        raise UserError(f"An event can ban {MOST_BANS} cards at most, and that is {len(bans)}.")
    return tuple(bans.values())


class _Piece(NamedTuple):
    text: str
    quoted: bool
    before_comma: bool


def _pieces(typed: str) -> list[_Piece]:
    if len(typed) > LONGEST_LIST:
        raise UserError(f"The list of banned cards can have {LONGEST_LIST:,} characters at most.")
    found = _PIECE.findall(normalize(typed))
    pieces = (_Piece(one_line(quoted or plain), bool(quoted), bool(comma)) for quoted, plain, comma in found)
    return [piece for piece in pieces if fold(piece.text)]


def _joined(pieces: list[_Piece], start: int) -> list[str]:
    """The piece alone, then with each further piece that only a comma parts from it."""
    names = [pieces[start].text]
    for before, piece in zip(pieces[start : start + _MOST_COMMAS], pieces[start + 1 :], strict=False):
        if before.quoted or piece.quoted or not before.before_comma:
            break
        names.append(f"{names[-1]}, {piece.text}")
    return names


def _spelt(name: str, catalog: Catalog) -> str:
    """The ban that the name means, or "" if it names no card and no Persona."""
    cards = catalog.named(name) or catalog.named(key(name))
    for card in cards:
        owned = [f"{title} ({owner})" for title in (card.title, card.name) for owner in card.owners]
        # Around a comma, “Trip, Amanda” is two bans and not one Persona's card.
        exact = (card.title, card.name, *(() if "," in bare_title(name) else owned))
        if spelt := next((one for one in exact if key(one) == key(name)), ""):
            return spelt
    if persona := catalog.persona(name):
        return persona.name
    if not cards or "," in bare_title(name) or len({card.name for card in cards}) > 1:
        return ""
    owners = {card.owners for card in cards}
    return f"{cards[0].name} ({cards[0].owners[0]})" if len(owners) == 1 and cards[0].owners else cards[0].name
