"""Checking a deck against a format: every fault at once."""

import re
from collections.abc import Iterator

from bot.catalog.card_rulings import is_bugged
from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import Contents, Question, look_up
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.editions import misspelt_persona
from bot.catalog.decks.rules import copy_limits, owners, points, pre_game, weapons
from bot.catalog.decks.rules.report import Fault, Report, listed, unless_changed
from bot.catalog.decks.starters import starters
from bot.catalog.decks.titles import bare_title, in_type_two
from bot.catalog.search import MAX_QUERY, search_personas
from bot.catalog.shipped import shipped_cards
from bot.text import counted, fold
from bot.vocabulary import FORMATS

MIN_CARDS = 50
_LIMITS = ("deck-construction", "increasing-restriction-numbers")
_TEACH = "Teach it with `/library add`, or say what it is when you play it."


def check_deck(deck: DeckList, format: str, catalog: Catalog) -> Report:
    contents = look_up(deck, catalog, format)
    by_points = FORMATS[format].attributes
    spending = points.attribute_points(contents) if by_points else {}
    faults = [
        *_unknown_names(contents),
        *_size(contents),
        *basic_faults(contents),
        *edition_faults(contents),
        *copy_limits.faults(contents),
        *owners.faults(contents),
        *pre_game.faults(contents),
        *weapons.faults(contents),
        *(points.point_faults(contents, spending) if by_points else points.gem_faults(contents)),
    ]
    faults.sort(key=lambda fault: not fault.certain)
    notes = (*_notes(contents), *weapons.notes(contents))
    unsettled = tuple(_unsettled(contents, faults, has_points=bool(spending)))
    return Report(format, contents.deck.persona, contents.size, tuple(faults), spending, notes, unsettled)


def _unsettled(contents: Contents, faults: list[Fault], *, has_points: bool) -> Iterator[str]:
    """What a duel needs an answer to. A card that is merely unknown needs none: its player says what it is."""
    unknown_persona = contents.deck.persona if not contents.persona else ""
    if unknown_persona and misspelt_persona(unknown_persona, contents.titles.catalog):
        yield ask_persona(contents)
    elif unknown_persona and FORMATS[contents.format].attributes:
        yield f"The attributes of {unknown_persona} are unknown. Play a listed Persona, or a Generic Immortal."
    yield from (ask(question, contents) for question in contents.questions if question.known or question.misspelt)
    if FORMATS[contents.format].attributes and not has_points:
        yield from (fault.message for fault in faults if fault.rule == "master-attributes" and not fault.certain)
    # Otherwise any made-up Pre-Game title would lift the limits on a deck's size and copies.
    unknown = {unknown_persona, *(question.title for question in contents.unknown)} - {""}
    for fault in faults:
        if fault.rule in _LIMITS and fault.unless in unknown:
            yield f"{fault.message} To play the deck as it is, teach {fault.unless} with its text."


def ask(question: Question, contents: Contents) -> str:
    """The question to put to the deck's owner about an unknown or unclear name."""
    name = question.entry.name
    names = [contents.titles.name_for(card) for card in question.choices]
    if question.known:
        return f"“{name}” names {len(names)} cards. Say which: {listed(names, 'or')}."
    if question.reprint:
        return f"“{name}” is known only from the First Edition, so we cannot tell what your printing says. {_TEACH}"
    if contents.titles.only_others(name):
        return f"“{name}” may be a card of {contents.titles.persona}, whose cards are not all known. Teach it" + (
            f", or say whose you borrow: {listed(names[:3], 'or')}." if names else " with `/library add`."
        )
    if names:
        # The cards of one title are all offered, since the name says only that it is one of them.
        shown = names if len({card.title for card in question.choices}) == 1 else names[:3]
        otherwise = " If not, teach it with `/library add`." if question.misspelt else ""
        return f"“{name}” is not a known card. Did you mean {listed(shown, 'or')}?{otherwise}"
    return f"“{question.title}” is not a known card, so we cannot tell if the deck may hold it. {_TEACH}"


def ask_persona(contents: Contents) -> str:
    near = [persona.name for persona in search_personas(contents.titles.catalog, contents.deck.persona[:MAX_QUERY], 3)]
    fix = f"Did you mean {listed(near, 'or')}?" if near else "Teach it with `/library add`."
    return f"“{contents.deck.persona}” is not a known Persona, so we cannot tell whose cards it may use. {fix}"


def _unknown_names(contents: Contents) -> Iterator[Fault]:
    if contents.deck.persona and not contents.persona:
        yield Fault("pre-game-cards", ask_persona(contents), certain=False)
    for question in contents.unknown:
        yield Fault("deck-construction", ask(question, contents), certain=False)


def _size(contents: Contents) -> Iterator[Fault]:
    if (short := MIN_CARDS - contents.size) > 0:
        message = f"The deck has {counted(contents.size, 'card')} and needs {MIN_CARDS}. Add {short}."
        yield unless_changed("deck-construction", message, contents.may_change(r"minimum deck|deck (size|minimum)"))


def basic_faults(contents: Contents) -> Iterator[Fault]:
    present = {fold(copies.card.title) for copies in contents.endurance}
    basics = dict.fromkeys(card.title for card in shipped_cards() if card.basic)
    # A misspelt basic is asked about already, and may well be there.
    present |= {fold(question.choices[0].title) for question in contents.unknown if question.misspelt}
    # A printing that we do not know, such as “Thrust (Promo)” or “Basic Attack: Thrust”.
    for name in (bare_title(question.entry.name) for question in contents.unknown):
        present |= {fold(part) for part in re.split(r":| - ", name)}
    missing = [title for title in basics if fold(title) not in present]
    crystals = sum(copies.count for copies in contents.pre_game if pre_game.is_crystal(copies.card))
    crystals += sum(one.entry.count for one in contents.unknown_pre_game if "crystal" in fold(one.title).split())
    if len(missing) > crystals:
        fix = f"{len(missing) - crystals} of {listed(missing)}" if crystals else listed([f"1 {t}" for t in missing])
        spared = f", less one for each of your {counted(crystals, 'Crystal')}" if crystals else ""
        yield Fault("deck-construction", f"A deck needs each of the 15 basic attacks and blocks{spared}. Add {fix}.")


def edition_faults(contents: Contents) -> Iterator[Fault]:
    if FORMATS[contents.format].series_edition:
        if bugged := [copies.name for copies in contents.known if is_bugged(copies.card)]:
            message = "A Bugged card is for Type Two only (Type One rulebook, page 4)."
            yield Fault("deck-construction", f"{message} Remove {listed(bugged)}, or play this deck in type2.")
        return
    early = [copies.name for copies in contents.known if not in_type_two(copies.card)]
    if early:
        yield Fault(
            "deck-construction",
            f"Type Two takes only 2nd and 3rd Edition cards, and we know only First Edition ones for {listed(early)}. "
            "Play this deck in classic or master. If yours are later printings, teach them with `/library add`.",
        )


def starter_notes(contents: Contents) -> list[str]:
    lacks = [starter.lacks for starter in starters(contents.format) if starter.lacks and starter.deck == contents.deck]
    return [f"This is a practice deck. It lacks {what}. No source gives us those." for what in lacks]


def _notes(contents: Contents) -> Iterator[str]:
    stand_ins = {copies.name: copies.card for copies in contents.known}
    for question in contents.questions:
        if question.known:
            checked = contents.titles.name_for(stand_ins[question.entry.name])
            yield f"{ask(question, contents)} It was checked as {checked}; a duel needs your answer."
    yield from starter_notes(contents)
    if contents.format == "type2" and contents.persona and not contents.persona_card and not contents.deck.attributes:
        yield f"No 2nd or 3rd Edition card is known for {contents.persona.name}, so the deck has no Persona power."
    if contents.format == "type2" and not points.gem_limits(contents):
        yield "Gems were not counted: this deck's allowance is on its Persona card, and we do not know it."
    if gridless := [copies.name for copies in contents.known if copies.card.lacks_grid]:
        yield f"We have no grid for {listed(gridless)}. Give it once with `/library add`, or when you play the card."
