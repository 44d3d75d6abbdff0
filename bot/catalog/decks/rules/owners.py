"""Whose cards a deck may hold: Persona, Faction, Weapon, Signature and Dual Subtitled cards, and what lends them."""

from collections.abc import Iterator

from bot.catalog.cards import CardRecord
from bot.catalog.decks.contents import CardCopies, Contents
from bot.catalog.decks.editions import misspelt_persona
from bot.catalog.decks.rules import weapons
from bot.catalog.decks.rules.report import Fault, erratum_note, listed, unless_changed
from bot.catalog.decks.titles import bare_title
from bot.catalog.errata import first_edition
from bot.catalog.personas import GENERIC_IMMORTAL
from bot.text import fold
from bot.vocabulary import FACTIONS

# An imported text that lets something into the deck, other than the usual line about Master cards.
MAY_INCLUDE = r"may (include|have)(?![^.]{0,20}master)[^.]{0,120}(deck|endurance)|may include(?![^.]{0,20}master)"
_RULE = "reserved-and-signature"
_ONE_OF_EACH = "A deck with no Persona card may hold one copy of each Persona's card (Type One rulebook, page 5)."
# The Allowance cards that the Type Two rulebook names (page 10), but for Weapons Expert, which lends weapons' cards.
_ALLOWANCE = (
    "darius", "fisticuffs", "queen of the flock", "benefit of experience", "watcher database", "teacher of many",
    "power of illusion",
)  # fmt: skip


def is_own(card: CardRecord, contents: Contents) -> bool:
    """Whether the deck may hold the card with no allowance."""
    return _is_for_persona(card, contents) and not weapons.missing(card, contents)


def _is_for_persona(card: CardRecord, contents: Contents) -> bool:
    if not card.owners:
        return True
    me = fold(contents.persona.name if contents.persona else contents.deck.persona or GENERIC_IMMORTAL)
    names = {me, *(fold(copies.card.title) for copies in contents.pre_game if copies.card.kind != "persona")}
    names |= {fold(question.title) for question in contents.unknown_pre_game}
    names |= {faction for faction, members in FACTIONS.items() if me.removesuffix(" macleod") in members}
    return any(name in names or name.removeprefix("the ") in names for name in map(fold, card.owners))


def faults(contents: Contents) -> Iterator[Fault]:
    unknown = contents.deck.persona if not contents.persona else ""
    if unknown and misspelt_persona(unknown, contents.titles.catalog):
        return  # Nobody can say whose cards they are until the name is mended.
    who = contents.persona.name if contents.persona else unknown or "a deck with no Persona"
    lendable = []
    for copies in contents.known:
        card = copies.card
        if card.kind == "persona" or _is_for_persona(card, contents):
            continue
        owners, remove = listed(card.owners), f"Remove {copies.count}"
        if any(fold(owner).removeprefix("the ") in FACTIONS for owner in card.owners):
            message = f"{copies.name} is only for members of {owners}, which {who} is not. {remove}."
            yield unless_changed(_RULE, message, contents.may_change(r"include[^.]{0,80}faction") or unknown)
        elif card.signature:
            message = f"{copies.name} is a Signature card of {owners}, which nothing lends out. {remove}."
            yield Fault(_RULE, message + erratum_note(card, "signature"))
        elif _is_weapon(card.owners[0], contents):
            message = f"{copies.name} needs the {owners} Weapon of Choice. Add that Pre-Game card, or {remove.lower()}."
            yield unless_changed("weapons-and-hand-icons", message, contents.may_change(MAY_INCLUDE))
        elif not card.pre_game:
            lendable.append(copies)
        elif "quickening" not in fold(card.title):
            yield Fault(_RULE, f"{copies.name} is a Pre-Game card of {owners}. {remove}.")
    yield from _borrowed(contents, lendable, who)


def _not_lent_by_power(contents: Contents, cards: list[CardCopies]) -> list[tuple[CardCopies, int]]:
    """Each card with the copies that the Persona's power does not allow. Richie's allows one from each Persona."""
    each = contents.persona.borrows_each if contents.persona else 0
    room = {owner: each for copies in cards for owner in copies.card.owners}
    left = [copies.count for copies in cards]
    # A Dual Subtitled card can count against either owner, so it chooses last.
    for index, copies in sorted(enumerate(cards), key=lambda item: len(item[1].card.owners)):
        for owner in copies.card.owners:
            borrowed = min(room[owner], left[index])
            room[owner] -= borrowed
            left[index] -= borrowed
    return [(copies, count) for copies, count in zip(cards, left, strict=True) if count]


def _open_to_all(card: CardRecord) -> int:
    """The copies of a Persona's card that a deck with no Persona card may hold."""
    return 0 if card.reserved else 1


def _beyond_one_of_each(cards: list[CardCopies]) -> list[tuple[CardCopies, int]]:
    """Each card with the copies that a deck with no Persona card may not hold."""
    room = {copies.card: _open_to_all(copies.card) for copies in cards}
    left = []
    for copies in cards:
        allowed = min(room[copies.card], copies.count)
        room[copies.card] -= allowed
        if copies.count > allowed:
            left.append((copies, copies.count - allowed))
    return left


def _borrowed(contents: Contents, cards: list[CardCopies], who: str) -> Iterator[Fault]:
    generic = contents.without_persona_card
    left = _beyond_one_of_each(cards) if generic else _not_lent_by_power(contents, cards)
    lenders = [copies for copies in contents.endurance if copies.card.allowance]
    allowed = sum(copies.count * copies.card.allowance for copies in lenders)
    extra = sum(count for _, count in left) - allowed
    if extra <= 0:
        if unsure := [copies.name for copies in cards if copies.card.origin == "costs"]:
            barred, symbol = ("Reserved or Signature", "sword") if generic else ("Signature", "sword with an S")
            message = f"We don't know whether {listed(unsure)} is a {barred} card, which cannot be borrowed."
            yield Fault(_RULE, f"{message} Look for the {symbol} on the card.", certain=False)
        return
    for copies, count in [pair for pair in left if generic and contents.could_spread(pair[0].card, _open_to_all)]:
        yield Fault(_RULE, f"{_ONE_OF_EACH} Say whose each {copies.name} is, or name your Persona.", certain=False)
        left.remove((copies, count))
        extra -= count
    if extra <= 0:
        return
    misspelt = (q.entry.name for q in contents.unknown if q.choices and q.choices[0].allowance)
    changer = contents.may_change(MAY_INCLUDE) or next(misspelt, "") or _unread_lender(contents)
    if allowed:
        names = listed([copies.name for copies, _ in left])
        message = (
            f"{extra + allowed} cards of other Personas need an allowance, and {lenders[0].name} gives {allowed}. "
            f"Remove {extra} of {names}, or add {extra} {lenders[0].name}."
        )
        yield unless_changed(_RULE, message, changer)
        return
    for copies, count in left:
        rule = "dual-subtitled-cards" if len(copies.card.owners) > 1 else _RULE
        yield unless_changed(rule, _not_yours(contents, copies, count, who), changer)


def _unread_lender(contents: Contents) -> str:
    """An unknown Persona, or an Allowance card of which we have no figure. Either may let in others' cards."""
    titles = [question.title for question in contents.unknown]
    titles += [copies.card.title for copies in contents.endurance if not first_edition(copies.card)]
    counted = {copies.card.title for copies in contents.endurance if copies.card.allowance}
    lenders = (title for title in titles if fold(bare_title(title)) in _ALLOWANCE and title not in counted)
    return next(lenders, "" if contents.persona else contents.deck.persona)


def _not_yours(contents: Contents, copies: CardCopies, count: int, who: str) -> str:
    card = copies.card
    if contents.persona and contents.persona.borrows_each:
        return f"{who} may borrow only one card of {listed(card.owners, 'or')}. Remove {count} {copies.name}."
    versions = contents.titles.meanings(copies.name)
    owners = listed(list(dict.fromkeys(owner for version in versions for owner in version.owners)))
    problem = f"{card.name} {'is Reserved for' if card.reserved else 'belongs to'} {owners}"
    if contents.without_persona_card and not card.reserved:
        return f"{_ONE_OF_EACH} Remove {count} {copies.name}, or add the line “Persona: {card.owners[0]}”."
    if not contents.deck.persona:
        return f"{problem}, and the list names no Persona. Add the line “Persona: {card.owners[0]}”, or remove {count}."
    own = next((version for version in contents.titles.meanings(card.name) if is_own(version, contents)), None)
    if own:
        return f"{problem}, not {who}. Swap {count} for your own {contents.titles.name_for(own)}."
    or_darius = "" if contents.format == "type2" else f", or add {count} Darius"
    return f"{problem}, not {who}. Remove {count}{or_darius}."


def _is_weapon(subtitle: str, contents: Contents) -> bool:
    catalog = contents.titles.catalog
    return not catalog.persona(subtitle) and any(card.kind == "pre-game" for card in catalog.named(subtitle))
