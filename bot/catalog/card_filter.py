"""Choosing cards by what they are and do, alike in the catalog and in a server's library."""

from dataclasses import dataclass

from bot.catalog.cards import CardRecord, squares_of
from bot.catalog.playable import engine_card
from bot.text import fold

MOST_WORDS = 20


@dataclass(frozen=True, kw_only=True)
class CardFilter:
    """A card must meet every field that is given."""

    kind: str = ""  # its own, or its hybrid's
    owner: str = ""  # words of a Persona's name, or `generic`
    set: str = ""
    square: str = ""
    damage: int | None = None
    gem: str = ""
    verb: str = ""  # of one of its effects
    words: str = ""  # each begins a word of its name or its text

    def terms(self) -> list[str]:
        """What a card's `search_terms` must contain."""
        whole = {"kind": self.kind, "set": self.set, "square": self.square, "gem": self.gem, "verb": self.verb}
        whole["damage"] = "" if self.damage is None else str(self.damage)
        terms = [f" {_term(field, value)} " for field, value in whole.items() if value]
        terms += [f" {_term('owner', word)} " for word in fold(self.owner).split()[:MOST_WORDS]]
        return terms + [f" ={word}" for word in fold(self.words).split()[:MOST_WORDS]]

    def matches(self, card: CardRecord) -> bool:
        found = search_terms(card)
        return all(term in found for term in self.terms())


def search_terms(card: CardRecord) -> str:
    """All that a filter can find the card by. Libraries store it, so a change here needs a migration."""
    played = engine_card.__wrapped__(card)  # past the cache, which a whole library would flush
    damage = [face.damage for face in played.attacks] if card.damage is None else [card.damage]
    fields = {
        "kind": [card.kind, card.hybrid or "", "plot" if card.plot else "", "pre-game" if card.pre_game else ""],
        "owner": fold(" ".join(card.owners)).split() or ["generic"],
        "set": [card.set],
        "square": [*card.squares, *squares_of(card.hybrid_grid)],
        "damage": list(map(str, damage)),
        "gem": list(card.gems or ()),
        "verb": sorted(played.verbs),
    }
    terms = [_term(field, value) for field, values in fields.items() for value in values if value]
    terms += [f"={word}" for word in fold(f"{card.name} {card.printed_text} {card.summary}").split()]
    return f" {' '.join(dict.fromkeys(terms))} "


def _term(field: str, value: str) -> str:
    return f"{field}:{fold(value).replace(' ', '-')}"
