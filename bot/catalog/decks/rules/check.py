"""Checking a deck against a format: every fault at once."""

from collections.abc import Iterator

from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import Contents, Question, look_up
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.rules import copy_limits, owners, points, pre_game
from bot.catalog.decks.rules.report import Fault, Report, listed, unless_changed
from bot.catalog.decks.titles import in_type_two
from bot.catalog.search import MAX_QUERY, search_personas
from bot.text import counted, fold
from bot.vocabulary import FORMATS

MIN_CARDS = 50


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
        *(points.point_faults(contents, spending) if by_points else points.gem_faults(contents)),
    ]
    faults.sort(key=lambda fault: not fault.certain)
    unsettled = [ask_persona(contents)] if deck.persona and not contents.persona else []
    unsettled += [ask(question, contents) for question in contents.questions]
    if by_points and not spending:
        unsettled += [fault.message for fault in faults if fault.rule == "master-attributes" and not fault.certain]
    notes = tuple(_notes(contents))
    return Report(format, deck.persona, contents.size, tuple(faults), spending, notes, tuple(unsettled))


def ask(question: Question, contents: Contents) -> str:
    """The question to put to the deck's owner about an unknown or unclear name."""
    name = question.entry.name
    names = [contents.titles.name_for(card) for card in question.choices]
    if question.known:
        return f"“{name}” names {len(names)} cards. Say which: {listed(names, 'or')}."
    if contents.titles.only_others(name):
        return (
            f"“{name}” may be a card of {contents.titles.persona}, whose cards are not known. Ask the host to import "
            f"their list" + (f", or say whose you borrow: {listed(names[:3], 'or')}." if names else ".")
        )
    if names:
        # The cards of one title are all offered, since the name says only that it is one of them.
        shown = names if len({card.title for card in question.choices}) == 1 else names[:3]
        return f"“{name}” is not a known card. Did you mean {listed(shown, 'or')}?"
    return f"“{name}” is not a known card. Correct or remove it, or ask the host to import its card list."


def ask_persona(contents: Contents) -> str:
    near = [persona.name for persona in search_personas(contents.titles.catalog, contents.deck.persona[:MAX_QUERY], 3)]
    fix = f"Did you mean {listed(near, 'or')}?" if near else "Correct it, or ask the host to import its card list."
    return f"“{contents.deck.persona}” is not a known Persona. {fix}"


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
    basics = dict.fromkeys(card.title for card in contents.titles.catalog if card.basic and card.origin == "shipped")
    # A misspelt basic is asked about already, and may well be there.
    present |= {fold(question.choices[0].title) for question in contents.unknown if question.choices}
    unknown = "|".join(fold(question.entry.name) for question in contents.unknown)
    missing = [title for title in basics if fold(title) not in present and fold(title) not in unknown]
    crystals = sum(copies.count for copies in contents.pre_game if pre_game.is_crystal(copies.card))
    if len(missing) > crystals:
        fix = f"{len(missing) - crystals} of {listed(missing)}" if crystals else listed([f"1 {t}" for t in missing])
        spared = f", less one for each of your {counted(crystals, 'Crystal')}" if crystals else ""
        yield Fault("deck-construction", f"A deck needs each of the 15 basic attacks and blocks{spared}. Add {fix}.")


def edition_faults(contents: Contents) -> Iterator[Fault]:
    if FORMATS[contents.format].series_edition:
        return
    early = [copies.name for copies in contents.known if not in_type_two(copies.card)]
    if early:
        yield Fault(
            "deck-construction",
            f"Type Two takes only 2nd and 3rd Edition cards, and we know only First Edition ones for {listed(early)}. "
            "Play this deck in classic or master. If yours are later printings, ask the host to import their list.",
        )


def _notes(contents: Contents) -> Iterator[str]:
    stand_ins = {copies.name: copies.card for copies in contents.known}
    for question in contents.questions:
        if question.known:
            checked = contents.titles.name_for(stand_ins[question.entry.name])
            yield f"{ask(question, contents)} It was checked as {checked}; a duel needs your answer."
    if contents.format == "type2" and contents.persona and not contents.persona_card and not contents.deck.attributes:
        yield f"No 2nd or 3rd Edition card is known for {contents.persona.name}, so the deck has no Persona power."
    if contents.format == "type2" and not (contents.persona_card and contents.persona_card.gems):
        yield "Gems were not counted: no card list gives this deck's allowance."
