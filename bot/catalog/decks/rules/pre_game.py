"""The limits on Pre-Game cards, and the Watcher and Hunter cards that depend on one."""

from collections.abc import Iterator

from bot.catalog.cards import CardRecord
from bot.catalog.decks.contents import Contents
from bot.catalog.decks.rules.report import Fault, listed, unless_changed
from bot.catalog.decks.titles import persona_name
from bot.catalog.errata import first_edition
from bot.text import fold

MAX_PRE_GAME = 6
_RULE = "pre-game-cards"
_SIDES = {"watcher", "hunter"}


def is_crystal(card: CardRecord) -> bool:
    return card.pre_game and "crystal" in fold(card.title).split()


def faults(contents: Contents) -> Iterator[Fault]:
    catalog = contents.titles.catalog
    me = contents.persona.name if contents.persona else contents.deck.persona
    count = bool(me) + sum(copies.count for copies in contents.pre_game if not is_crystal(copies.card))
    count += sum(q.entry.count for q in contents.unknown if q.entry.pre_game and "crystal" not in fold(q.entry.name))
    if count > MAX_PRE_GAME:
        persona = ", counting the Persona" if me else ""
        message = f"The deck has {count} Pre-Game cards{persona}, and {MAX_PRE_GAME} is the most."
        yield Fault(_RULE, f"{message} Remove {count - MAX_PRE_GAME}.")
    for question in contents.unknown_pre_game:
        if (extra := question.entry.count - 1) and not persona_name(question.title, catalog):
            yield Fault(_RULE, f"A Pre-Game card may be used only once. Remove {extra} {question.title}.")
    for entry in contents.deck.entries:
        if entry.pre_game and fold(entry.name) not in catalog.weapons and persona_name(entry.name, catalog):
            yield Fault(
                _RULE, f"A deck has one Persona card, and this one has {me}. Remove {entry.count} {entry.name}."
            )
    for copies in contents.pre_game:
        name = fold(" ".join((copies.card.name, *copies.card.owners)))
        if copies.card.kind != "persona" and copies.count > 1:
            yield Fault(_RULE, f"A Pre-Game card may be used only once. Remove {copies.count - 1} {copies.name}.")
        if me and "quickening" in name and f" {fold(me)} " in f" {name} ":
            yield Fault(_RULE, f"{me} may not use their own Quickening. Remove {copies.name}.")
    yield from _watchers(contents)


def _watchers(contents: Contents) -> Iterator[Fault]:
    titles = {copies.name: copies.card.title for copies in contents.pre_game}
    titles |= {question.entry.name: question.title for question in contents.unknown_pre_game}
    chosen = {name: _sides(title) for name, title in titles.items() if _sides(title)}
    if len(chosen) > 1:
        names = listed(list(chosen))
        yield Fault(_RULE, f"A deck may have one Watcher or Hunter Pre-Game card. Keep only one of {names}.")
    allowed = set().union(*chosen.values())
    for copies in contents.endurance:
        # The Series Edition has no such Pre-Game card, and the Master Format lists its Watchers as generic.
        if (sides := _sides(copies.card.title)) and not sides & allowed and not first_edition(copies.card):
            needed = " or ".join(sorted(side.title() for side in sides))
            message = f"{copies.name} is not a Generic card. Add the {needed} Pre-Game card, or remove {copies.count}."
            yield unless_changed(
                "generic-cards", message, contents.may_change(r"may include[^.]{0,80}(watcher|hunter)")
            )


def _sides(title: str) -> set[str]:
    words = set(fold(title).split()) - {"pre", "game", "pregame"}
    return words if words <= _SIDES else set()
