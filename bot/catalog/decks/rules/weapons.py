"""Weapons of Choice and Hand Icons: which weapons a deck may have, and the cards that they let in or keep out."""

import re
from collections.abc import Iterator

from bot.catalog.cards import CardRecord
from bot.catalog.decks.contents import Contents
from bot.catalog.decks.rules.report import Fault, listed, unless_changed
from bot.catalog.decks.titles import bare_title
from bot.catalog.errata import deck_title
from bot.text import fold

MAX_HANDS = 2
_RULE = "weapons-and-hand-icons"
_LENDS = r"may include[^.]{0,80}weapon"


def missing(card: CardRecord, contents: Contents) -> str:
    """The Weapon of Choice that the card needs and the deck lacks."""
    chosen = _chosen(contents)
    return next((name for name in (card.for_weapon, card.deck_weapon) if name and fold(name) not in chosen), "")


def faults(contents: Contents) -> Iterator[Fault]:
    yield from _hands(contents)
    yield from _barred(contents)
    for copies in contents.known:
        if weapon := missing(copies.card, contents):
            fix = f"Add that Pre-Game card, or remove {copies.count}."
            message = f"{copies.name} needs the {weapon} Weapon of Choice. {fix}"
            lender = _expert(contents) if weapon == copies.card.for_weapon else ""
            yield unless_changed(_RULE, message, contents.may_change(_LENDS) or lender)


def notes(contents: Contents) -> Iterator[str]:
    if sum(_hand_icons(copies.card) for copies in contents.pre_game) == MAX_HANDS and (
        needing := [copies.name for copies in contents.endurance if copies.card.hands]
    ):
        yield f"Your Pre-Game cards take both hands, so {listed(needing)} can be played only while one is free."


def _chosen(contents: Contents) -> set[str]:
    """The folded titles that may be the deck's weapons. An unknown “Katana (Foil)” or “Katana +1” is a Katana."""
    titles = [copies.card.title for copies in contents.pre_game if copies.card.kind != "persona"]
    titles += [bare_title(question.title) for question in contents.unknown]
    return {re.sub(r"^foil | (foil|\d)$", "", fold(title)) for title in titles}


def _hand_icons(card: CardRecord) -> int:
    return card.hands or bool(card.weapon)


def _hands(contents: Contents) -> Iterator[Fault]:
    primary = [copies.name for copies in contents.pre_game if copies.card.weapon == "primary"]
    held = {copies.name: _hand_icons(copies.card) for copies in contents.pre_game if _hand_icons(copies.card)}
    # Every weapon takes a hand at least, whatever else its card says.
    weapons = contents.titles.catalog.weapons
    held |= {question.title: 1 for question in contents.unknown_pre_game if fold(question.title) in weapons}
    if len(primary) > 1:
        message = f"A deck may have one Primary Weapon of Choice. Keep only one of {listed(primary)}."
        yield unless_changed(_RULE, message, contents.may_change(r"(two|second|another) primary"))
    elif (hands := sum(held.values())) > MAX_HANDS:
        problem = f"{listed(list(held))} show {hands} Hand Icons, and a player has {MAX_HANDS} hands."
        yield Fault(_RULE, f"{problem} Remove one of them.")


def _barred(contents: Contents) -> Iterator[Fault]:
    """A bar takes in every card with the word in its title."""
    held = [(copies.name, copies.count, deck_title(copies.card)) for copies in contents.endurance]
    held += [(one.title, one.entry.count, one.title.partition(":")[0]) for one in contents.unknown]
    cards = [*(copies.card for copies in contents.known), *filter(None, [contents.persona_card])]
    bars = [(card, word) for card in cards for word in card.deck_bars]
    for card, word in bars:
        for name, count, title in held:
            if f" {fold(word)} " in f" {fold(title)} ":
                message = f"A deck with {card.name} may hold no {word}. Remove {count} {name}."
                yield Fault(_RULE if card.weapon else "deck-construction", message)


def _expert(contents: Contents) -> str:
    """Weapons Expert lets in cards of a weapon that the deck lacks (Type Two rulebook, pages 6 and 29)."""
    names = (entry.name for entry in contents.deck.entries)
    return next((name for name in names if fold(bare_title(name)) in ("weapons expert", "weapon expert")), "")
