"""Whether a deck may be entered in an event.

A card that we do not know, or that no judge has approved, is let in unless the organiser says otherwise, as most Type
Two cards are such. It gains nothing unseen: the opponent is told, and can refuse it as it is played. In table mode it
is the list that is checked, and nobody but a judge can tell whether the real cards agree with it.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import Contents, look_up
from bot.catalog.decks.deck_list import DeckList
from bot.catalog.decks.freezing import freeze
from bot.catalog.decks.rules.check import MIN_CARDS, check_deck
from bot.catalog.decks.rules.report import listed
from bot.engine import Deck, Rules
from bot.errors import UserError
from bot.service.decks import Decks
from bot.service.matches.challenges import with_size
from bot.service.threads import in_thread
from bot.service.tournaments import bans
from bot.service.tournaments.bans import Held
from bot.text import counted

Variant = Literal["standard", "lean-and-mean"]
VARIANTS: dict[Variant, str] = {"standard": "Standard Constructed", "lean-and-mean": "Lean & Mean"}

_LEAN, _LEAN_COPIES = "Lean and Mean", 6
_MOST_SHOWN = 6


class DeckRules(NamedTuple):
    rules: Rules
    variant: Variant = "standard"
    banned: tuple[str, ...] = ()  # from `read_banned`
    approved_only: bool = False  # bars cards that we do not know, and drafts


class Checked(NamedTuple):
    """Both name cards, so they are for the deck's owner alone."""

    faults: list[str]
    notes: list[str]  # what we could not check


class Admitted(NamedTuple):
    deck: Deck
    notes: list[str]  # for its owner alone


async def read_banned(decks: Decks, typed: str) -> tuple[str, ...]:
    """Reads an organiser's list of titles. Raises UserError with near misses for any that is not known."""
    return await in_thread(bans.read_bans, typed, await decks.catalog(names=bans.names_in(typed)))


async def admit(decks: Decks, deck: DeckList, rules: DeckRules, size: int | None = None) -> Admitted:
    """Returns the deck frozen for the event, or raises a private UserError with its faults.

    `size` is that of the real Endurance in table mode, where it is not the list's.
    """
    catalog = await decks.catalog(deck, [_LEAN, "Lean & Mean"], in_match=True)
    faults, notes = await in_thread(check, deck, rules, catalog, size)
    if faults:
        more = [f"And {len(faults) - _MOST_SHOWN} more."] if faults[_MOST_SHOWN:] else []
        fix = "`/deck add` and `/deck remove` change the cards, and `/deck show` has a menu for each unclear name."
        raise UserError("\n".join(["This deck cannot be entered in the event.", *faults[:_MOST_SHOWN], *more, fix]))
    frozen = await in_thread(freeze, _respelt(deck, catalog), rules.rules.format, catalog)
    return Admitted(with_size(frozen, rules.rules, size), notes)


def check(deck: DeckList, rules: DeckRules, catalog: Catalog, size: int | None = None) -> Checked:
    deck, format = _respelt(deck, catalog), rules.rules.format
    contents = look_up(deck, catalog, format)
    held, checked = list(bans.held_in(contents)), Checked([], [])
    for one in held:
        if ban := next((ban for ban in rules.banned if one.is_called(ban)), ""):
            checked.faults.append(f"The organiser has banned {ban}. Take {_it(one, ban)} out.")
    _rulebook_bans(held, format, checked)
    checked.faults.extend(check_deck(deck, format, catalog).obstacles)
    real_size = size if rules.rules.table and size else contents.size
    if real_size < min(MIN_CARDS, contents.size):
        checked.faults.append(f"Your Endurance has {counted(real_size, 'card')}, and needs {MIN_CARDS}.")
    if rules.variant == "lean-and-mean":
        _lean_and_mean(contents, real_size, checked)
    if unapproved := list(_unapproved(contents)):
        if rules.approved_only:
            checked.faults.append(
                f"This event takes only known and approved cards. Take out {listed(unapproved)}, or teach each with"
                " `/library add` and ask a judge to approve it."
            )
        else:
            checked.notes.append(
                f"No judge has approved {listed(unapproved)}, so I checked only the title. Opponents are told that the"
                " deck has such cards, and can refuse each as it is played."
            )
    if rules.rules.table:
        checked.notes.append("I checked the list, and cannot see your real cards. They must keep the same rules.")
    return checked


def _it(held: Held, title: str) -> str:
    return "it" if bans.key(held.name) == bans.key(title) else f"“{held.name}”"


def _rulebook_bans(held: list[Held], format: str, checked: Checked) -> None:
    type_two = format == "type2"
    book = "The Type Two rulebook (pages 49 and 50)" if type_two else "The Type One rulebook (page 61)"
    for ban in bans.TYPE_TWO_BANS if type_two else bans.TYPE_ONE_BANS:
        for one in (one for one in held if one.is_called(ban.title)):
            if meant := ban.is_meant(one):
                checked.faults.append(f"{book} bans {ban.name}. Take {_it(one, ban.title)} out.")
            elif meant is None:
                checked.notes.append(
                    f"{book} bans {ban.name}, and I cannot tell whether your “{one.name}” is that one. If it is,"
                    " change your deck: the organiser may disqualify it."
                )


def _lean_and_mean(contents: Contents, size: int, checked: Checked) -> None:
    """Type Two Rulebook, page 50. A deck that is too small is the usual check's to find."""
    entries = (entry for entry in contents.deck.entries if not entry.pre_game)
    cards = {copies.name: copies.card for copies in contents.known}
    copies = sum(entry.count for entry in entries if Held(entry.name, cards.get(entry.name), False).is_called(_LEAN))
    if copies != _LEAN_COPIES:
        checked.faults.append(f"Lean & Mean needs {_LEAN_COPIES} Lean & Mean cards, and the deck has {copies}.")
    if size > MIN_CARDS:
        checked.faults.append(f"Lean & Mean needs the smallest legal deck. Take out {size - MIN_CARDS} of your {size}.")
    elif card := contents.may_change(r"minimum deck|deck (size|minimum)"):
        checked.notes.append(f"If {card} lowers the minimum deck size, Lean & Mean needs exactly that many cards.")


def _respelt(deck: DeckList, catalog: Catalog) -> DeckList:
    """The rulebook writes “Lean & Mean”, and card lists “Lean and Mean”. Both mean the card that is known."""
    known = next((name for name in (_LEAN, "Lean & Mean") if catalog.named(name)), _LEAN)
    other = [
        entry for entry in deck.entries if bans.key(entry.name) == bans.key(_LEAN) and not catalog.named(entry.name)
    ]
    if not other:
        return deck
    removed = deck.plus(replace(entry, count=-entry.count) for entry in other)
    return removed.plus(replace(entry, name=known) for entry in other)


def _unapproved(contents: Contents) -> Iterator[str]:
    persona = contents.persona_card
    if contents.deck.persona and (not contents.persona or (persona and "declared" in persona.traits)):
        yield contents.deck.persona
    yield from (one.name for one in contents.known if one.card.kind == "unknown" or "declared" in one.card.traits)
    yield from (question.title for question in contents.unknown)
