"""The cards and Personas that a question names."""

from itertools import pairwise
from typing import NamedTuple

from bot.catalog.card_rulings import CardRuling, rulings_of, rulings_titled
from bot.catalog.cards import SECOND_EDITION, CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.errata import second_edition
from bot.catalog.personas import Persona
from bot.judge.verdicts.reading.tokens import Token, says_type_two
from bot.text import fold

MOST_NAMED = 4
_SHORTEST_WORD = 4


class Named(NamedTuple):
    title: str
    cards: tuple[CardRecord, ...]  # The versions that the question may mean. Empty if only a rulebook has the title.
    rulings: tuple[CardRuling, ...]  # Those nearest to the question first.
    persona: Persona | None = None

    @property
    def query(self) -> str:
        """What finds it as a card. A bare title that both editions have would find the First Edition one."""
        later = bool(self.cards) and all(map(second_edition, self.cards))
        return f"{self.title} ({SECOND_EDITION})" if later else self.title


def named_in(tokens: list[Token], catalog: Catalog) -> tuple[Named, ...]:
    """The cards in the order that they are named, then the Personas."""
    personas = list(dict.fromkeys(token.persona for token in tokens if token.persona))
    words = {word for token in tokens for word in fold(token.text).split() if len(word) >= _SHORTEST_WORD}
    titles: dict[str, list[Token]] = {}
    for token in tokens:
        if token.title:
            titles.setdefault(token.title.title, []).append(token)
    found = [_card(title, mentions, personas, words) for title, mentions in titles.items()]
    # In "Duncan's Master's Attack" the name only says whose version is meant.
    owners = {one.persona for one, card in pairwise(tokens) if one.value and card.title}
    for persona in sorted(personas, key=lambda one: one in owners):
        card = catalog.persona_card(persona, type_two=says_type_two(tokens))
        rulings = rulings_of(card) if card else rulings_titled(persona.name)
        found.append(Named(persona.name, (card,) if card else (), _nearest_first(rulings, words), persona))
    return tuple(found[:MOST_NAMED])


def _card(title: str, mentions: list[Token], personas: list[Persona], words: set[str]) -> Named:
    meant = [token.title for token in mentions if token.title]
    fewest = min(len(one.cards) for one in meant)
    cards = list(dict.fromkeys(card for one in meant if len(one.cards) == fewest for card in one.cards))
    cards = [card for card in cards if any(one.name in card.owners for one in personas)] or cards
    cards = [card for card in cards if card.origin != "costs"] or cards
    rulings = [*(ruling for card in cards for ruling in rulings_of(card)), *rulings_titled(title)]
    # One that lists shipped cards lists all that it bears on.
    ids = {one for card in cards for one in (card.id, card.reprint_of)}
    rulings = [
        ruling for ruling in dict.fromkeys(rulings) if not ruling.shipped or not cards or ids & {*ruling.shipped}
    ]
    return Named(title, tuple(cards), _nearest_first(tuple(rulings), words))


def _nearest_first(rulings: tuple[CardRuling, ...], words: set[str]) -> tuple[CardRuling, ...]:
    return tuple(sorted(rulings, key=lambda one: -len(words & {*fold(f"{one.name} {one.text}").split()})))
