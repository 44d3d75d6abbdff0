"""The names that a question may call a card or a Persona by."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from bot.catalog.card_rulings import CardRuling, all_rulings, rulings_titled
from bot.catalog.cards import CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.errata import second_edition
from bot.catalog.personas import Persona
from bot.judge.verdicts.reading.words import Phrase, forms, meanings, read_toml
from bot.text import fold

_SHORTEST_SURNAME = 4


class Title(NamedTuple):
    """With no cards, only a rulebook has it."""

    title: str
    cards: tuple[CardRecord, ...]
    rulings: tuple[CardRuling, ...] = ()


class Names(NamedTuple):
    phrases: dict[Phrase, Title | Persona]
    everyday: frozenset[str]
    terms: frozenset[str]
    capitals: frozenset[str]
    words: list[str]  # Those of the names as they are spelt, for mending a slip.


@lru_cache(maxsize=2)
def names_of(catalog: Catalog) -> Names:
    table = read_toml("nicknames.toml")
    titles = _titles(catalog)
    # "Seduced" is what Seduce does far more often than it is that Nemesis.
    inflected = {form for title in titles for form in forms(title)}
    short = {name: meant for name, meant in _short_names(catalog).items() if name not in inflected}
    spelt = short | titles | _personas(catalog)
    for nickname, name in table["names"].items():
        spelt[nickname] = spelt[fold(name)]
    phrases: dict[Phrase, Title | Persona] = {}
    for name, meant in spelt.items():
        phrases |= dict.fromkeys(_other_forms(name.split(), isinstance(meant, Persona)), meant)
    # A form that is an everyday word, such as "really" or "dodges", is left to the word lists.
    phrases = {phrase: meant for phrase, meant in phrases.items() if phrase not in meanings()}
    phrases |= {tuple(name.split()): meant for name, meant in spelt.items()}
    words = sorted({word for name in spelt for word in name.split()})
    return Names(
        phrases, frozenset(table["everyday"]), frozenset(table["terms"]), frozenset(table["capitals"].split()), words
    )


def _titles(catalog: Catalog) -> dict[str, Title | Persona]:
    basics = {fold(card.title) for card in catalog if card.basic}
    found: dict[str, Title | Persona] = {}
    for ruling in all_rulings():
        if ruling.about == "card" and fold(ruling.title) not in basics:
            rulings = rulings_titled(ruling.title)
            borne = [catalog.get(one) for own in rulings if own.title == ruling.title for one in own.shipped]
            found[fold(ruling.title)] = Title(ruling.title, tuple(dict.fromkeys(filter(None, borne))), rulings)
    for card in catalog:
        if fold(card.title) in basics or card.kind == "persona":
            continue
        found[fold(card.title)] = Title(card.title, catalog.named(card.title), rulings_titled(card.title))
        # In "Alertness dodge", the second word is a move of its own.
        if card.part and not card.part.isdigit() and not (second_edition(card) and _is_everyday(card.part)):
            part = Title(card.title, catalog.named(card.name), rulings_titled(card.title))
            found[fold(card.name)] = part
            if not _is_everyday(card.part):
                found.setdefault(fold(f"{card.part} {card.title}"), part)
    # "Master" is a word of the rules far more often than it is this title.
    found.pop("master", None)
    bare = {name.removeprefix("the ").removeprefix("dr "): meant for name, meant in found.items()}
    return {name: meant for name, meant in bare.items() if not _is_everyday(name)} | found


def _short_names(catalog: Catalog) -> dict[str, Title | Persona]:
    """A part alone, as in "Lights Out", and either name of an Ally, as in "Renee"."""
    cards = [card for card in catalog if not second_edition(card)]
    short = [(fold(card.part), card) for card in cards if card.part and not card.basic and not card.reprint_of]
    short = [(name, card) for name, card in short if not _is_everyday(name) and not name.startswith("the ")]
    allies = [card for card in cards if "ally" in card.traits]
    short += [(word, card) for card in allies for word in fold(card.title).split() if len(word) >= _SHORTEST_SURNAME]
    counts = Counter(name for name, _ in short)
    return {
        name: Title(card.title, (card,), rulings_titled(card.title))
        for name, card in short
        if counts[name] == 1 and card.origin == "shipped" and (name,) not in meanings()
    }


def _personas(catalog: Catalog) -> dict[str, Title | Persona]:
    early = [persona for persona in catalog.personas if not persona.later]
    names = {name for persona in early for name in (fold(persona.name), *fold(persona.name).split())}
    names |= {name.removeprefix("the ") for name in names} | {" ".join(name.split()[1:]) for name in names}
    # A later Persona goes by its whole name, as its words may be everyday ones: May, Ling, Van.
    names |= {fold(persona.name) for persona in catalog.personas if persona.later}
    found = {name: catalog.persona(name) for name in sorted(names) if name and not _is_everyday(name)}
    return {name: persona for name, persona in found.items() if persona}


def _is_everyday(name: str) -> bool:
    words = tuple(fold(name).split())
    return words in meanings() or all(word.isdigit() or (word,) in meanings() for word in words)


def _other_forms(words: list[str], is_persona: bool) -> list[Phrase]:
    """As in "Amanda's", "side stepped", "backed away", "headshot" and "master attack"."""
    *head, last = words
    if is_persona:
        return [(*head, f"{last}s")]
    found = [(*head, form) for form in forms(last)]
    if head:
        found += [(form, *words[1:]) for form in (*forms(words[0]), words[0].removesuffix("s"))]
        found += [(form,) for form in forms("".join(words))]
    return found
