"""How many copies a deck may hold: six of a title, Restriction Numbers and their raising, and Master cards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.catalog.cards import CardRecord
from bot.catalog.catalog import subtitles
from bot.catalog.decks.contents import CardCopies, Contents
from bot.catalog.decks.rules.owners import MAY_INCLUDE, is_own
from bot.catalog.decks.rules.report import Fault, erratum_note, listed, unless_changed
from bot.catalog.decks.titles import bare_title
from bot.catalog.errata import deck_title
from bot.text import counted, fold
from bot.vocabulary import FORMATS

MAX_OF_A_TITLE = 6
_RAISING = "increasing-restriction-numbers"
_RAISES = r"(increase|raise)[^.]{0,80}restriction|restriction[^.]{0,80}(increased|raised)"
# The one wording that we can apply unaided. Any other may have conditions, so it leaves the verdict open.
_PLAIN_RAISE = re.compile(
    r"(you may )?(increase|raise) the restriction( number)? (of|on) (a|one|1|any|any one|any 1) (non signature )?card"
    r"( in your deck)? by (?P<by>one|two|three|[1-5])"
)


class _Raiser(NamedTuple):
    """A Pre-Game card that raises a Restriction Number."""

    card: CardRecord
    by: int | None  # None if its text is not the plain wording.


def faults(contents: Contents) -> Iterator[Fault]:
    yield from _titles(contents)
    yield from _restriction_numbers(contents)
    yield from _master_cards(contents)


def _titles(contents: Contents) -> Iterator[Fault]:
    groups: dict[str, list[CardCopies]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for copies in contents.endurance:
        titles = deck_title(copies.card) if FORMATS[contents.format].series_edition else copies.card.title
        for title in titles.split("/"):  # A dual card such as Focus/Police counts for both titles.
            groups[fold(title)].append(copies)
            spelling.setdefault(fold(title), title.strip())
    factor = contents.persona.plot_factor if contents.persona else 1
    for key, group in groups.items():
        count = sum(copies.count for copies in group)
        limit = MAX_OF_A_TITLE * (factor if all(copies.card.plot for copies in group) else _doubled(contents, key))
        if count <= limit:
            continue
        message = f"{count} cards are titled {spelling[key]}, and {limit} is the most. Remove {count - limit}"
        if retitled := [copies.card for copies in group if key not in map(fold, copies.card.title.split("/"))]:
            message += f" of {listed([copies.name for copies in group], 'or')}.{erratum_note(retitled[0], 'title')}"
        else:
            message += "."
        may_be_plots = all(copies.card.plot or copies.card.kind == "unknown" for copies in group)
        if may_be_plots and count <= MAX_OF_A_TITLE * factor:
            yield Fault("deck-construction", f"{message} If it is a Plot, which we don't know, they may stay.", False)
        else:
            yield unless_changed("deck-construction", message, _unknown_power(contents, MAY_INCLUDE))
    unknown: Counter[str] = Counter()
    for question in (question for question in contents.unknown if not question.entry.pre_game):
        title = bare_title(question.title).partition(":")[0]
        unknown[fold(title)] += question.entry.count
        spelling.setdefault(fold(title), title)
    for key, count in unknown.items():
        limit = MAX_OF_A_TITLE * max(factor, _doubled(contents, key))
        count += (known := sum(copies.count for copies in groups.get(key, ())))
        if known <= limit < count:
            message = f"Whatever “{spelling[key]}” is, {count} are too many. Remove {count - limit}."
            yield unless_changed("deck-construction", message, _unknown_power(contents, MAY_INCLUDE))


def _doubled(contents: Contents, title: str) -> int:
    return 2 if contents.persona and fold(contents.persona.doubled_title) == title else 1


def _unknown_power(contents: Contents, pattern: str) -> str:
    return contents.may_change(pattern) or ("" if contents.persona else contents.deck.persona)


def _restriction_numbers(contents: Contents) -> Iterator[Fault]:
    # Printings that differ only in set or gems are one card.
    counts: Counter[object] = Counter()
    first: dict[object, CardCopies] = {}
    for copies in contents.endurance:
        key = (fold(copies.card.title), subtitles(copies.card), fold(copies.card.printed_text) or copies.card.part)
        counts[key] += copies.count
        first.setdefault(key, copies)
    totals = [replace(copies, count=counts[key]) for key, copies in first.items()]
    over = [copies for copies in totals if copies.card.limit and copies.count > copies.card.limit]
    raisers = _raisers(contents)
    unused = sorted(raisers, key=lambda raiser: raiser.by or MAX_OF_A_TITLE)
    for copies in sorted(over, key=lambda copies: (copies.card.limit or 0) - copies.count):
        limit = copies.card.limit or 0
        problem = f"The deck has {copies.count} {copies.name}, whose Restriction Number is {limit}."
        erratum = erratum_note(copies.card, "limit")
        if contents.could_spread(copies.card, lambda card: card.limit or MAX_OF_A_TITLE):
            message = f"{problem} That is for each version: say how many of each you mean.{erratum}"
            yield Fault("deck-construction", message, certain=False)
        elif raisers:
            yield from _raised(contents, copies, problem + erratum, raisers, unused)
        else:
            # With its versions unnamed, the name has room for the limit of each.
            extra = copies.count - limit * sum(card.owners == copies.card.owners for card in copies.choices)
            fix = f"Remove {extra}, and name the versions" if 0 < extra < copies.count - limit else ""
            changer = "" if copies.card.signature else contents.may_change(_RAISES)
            message = f"{problem} {fix or f'Remove {copies.count - limit}'}.{erratum}"
            yield unless_changed("deck-construction", message, changer)
    if unsure := [copies.name for copies in contents.endurance if copies.card.origin == "costs" and copies.count > 1]:
        yield Fault(
            "deck-construction",
            f"We know the cost of {listed(unsure)}, but no Restriction Number. Look at the title bar of each card, "
            "or ask the host to import the set.",
            certain=False,
        )


def _raisers(contents: Contents) -> list[_Raiser]:
    raisers = []
    for card in (copies.card for copies in contents.pre_game):
        if re.search(_RAISES, card.printed_text, re.IGNORECASE) or (card.title == "Darius" and not card.printed_text):
            plain = _PLAIN_RAISE.fullmatch(fold(card.printed_text))
            by = {"one": 1, "two": 2, "three": 3}.get(plain["by"]) or int(plain["by"]) if plain else None
            raisers.append(_Raiser(card, by))
    return raisers


def _raised(
    contents: Contents, copies: CardCopies, problem: str, raisers: list[_Raiser], unused: list[_Raiser]
) -> Iterator[Fault]:
    """Spend one of the unused raisers on this card, or say why none will do."""
    card, extra = copies.card, copies.count - (copies.card.limit or 0)
    texts = " ".join(fold(raiser.card.printed_text) for raiser in raisers)
    most = max(raiser.by or MAX_OF_A_TITLE for raiser in raisers)
    if card.signature and not re.search(r"(?<!non )signature", texts):
        yield Fault(_RAISING, f"{problem} A Signature card's number cannot be raised. Remove {extra}.")
    elif "any other copies" in fold(card.printed_text):
        yield Fault(_RAISING, f"{problem} Its text bars other copies, so it cannot be raised. Remove {extra}.")
    elif not is_own(card, contents) and all(raiser.card.title == "Darius" for raiser in raisers):
        yield Fault(_RAISING, f"{problem} Darius cannot raise it for another Persona's card. Remove {extra}.")
    elif extra > most:
        yield Fault(_RAISING, f"{problem} It can be raised only once, here by {most}. Remove {extra - most}.")
    elif (above := copies.count - MAX_OF_A_TITLE) > 0:
        message = f"{problem} Raising it does not allow more than {MAX_OF_A_TITLE} copies. Remove {above}."
        yield unless_changed(_RAISING, message, contents.may_change(r"more than (6|six)|(above|beyond|past) (6|six)"))
    elif not (raiser := next((r for r in unused if (r.by or extra) >= extra), None)):
        yield Fault(_RAISING, f"{problem} Your Pre-Game cards are used up on raising others. Remove {extra}.")
    elif raiser.by is None:
        yield unless_changed(_RAISING, f"{problem} Remove {extra}.", raiser.card.name)
    else:
        unused.remove(raiser)


def _master_cards(contents: Contents) -> Iterator[Fault]:
    masters = [copies for copies in contents.endurance if copies.card.master]
    count = sum(copies.count for copies in masters)
    if not count or (contents.deck.persona and not contents.persona):
        return
    gems = contents.persona_card.gems if contents.persona_card else None
    limit = (gems or ()).count("master") or (contents.persona.master_limit if contents.persona else None)
    who = contents.persona.name if contents.persona else "a deck with no Persona"
    names = listed([copies.name for copies in masters])
    if contents.without_persona_card:
        message = "A deck with no Persona card may hold no Master card (Type One rulebook, pages 5 and 27)."
        yield Fault("deck-construction", f"{message} Remove {names}, or name a Persona.")
    elif limit is None:
        message = f"The deck has {counted(count, 'Master card')}, and the limit for {who} is unknown."
        yield Fault("deck-construction", f"{message} Read it off the Persona card, or remove {names}.", certain=False)
    elif count > limit:
        message = f"The deck has {count} Master cards, and {who} may have {limit}. Remove {count - limit} of {names}."
        yield unless_changed("deck-construction", message, contents.may_change(r"(additional|extra|more) master"))
