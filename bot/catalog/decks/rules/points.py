"""What a deck costs: the Master Format's Attribute Points, and Type Two's gems."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.catalog.cards import CardRecord
from bot.catalog.decks.contents import CardCopies, Contents
from bot.catalog.decks.rules.report import Fault, Points, listed, unless_changed
from bot.catalog.personas import GENERIC_IMMORTAL, generic_immortal
from bot.errors import UserError

GEMS_PER_RATING = 3
_ALREADY_TOTALS = 75  # Some Persona cards print the deck's totals, which add up to this (Type Two rulebook, page 29).
_RULE = "master-attribute-points"


def attribute_points(contents: Contents) -> dict[str, Points]:
    """Points spent and allowed, by attribute. Cards of unknown cost are not in it."""
    budget = (contents.persona.points if contents.persona else None) or {}
    spent = _total(_paid_for(contents), _icons)
    return {attribute: Points(spent[attribute], allowed) for attribute, allowed in budget.items()}


def point_faults(contents: Contents, points: dict[str, Points]) -> Iterator[Fault]:
    yield from _attributes(contents)
    paid = _paid_for(contents)
    for attribute, (spent, budget) in points.items():
        if spent > budget:
            fix = _cheapest_cut(paid, _icons, attribute, spent - budget)
            yield Fault(_RULE, f"The deck spends {spent} {attribute.title()} points of {budget}. {fix}")
    for copies in paid:
        if copies.card.icons is None:
            what = f"{copies.name} beyond the free first copy" if copies.card.basic else copies.name
            yield Fault(_RULE, f"The cost of {what} is unknown. Remove {copies.count} to be sure.", certain=False)


def gem_limits(contents: Contents) -> Counter[str]:
    """The gems of each attribute that the deck may hold. Empty if the Persona's ratings are unknown."""
    ratings = Counter(contents.persona_card.gems or () if contents.persona_card else ())
    del ratings["master"]  # That one is the limit on Master cards.
    each = 1 if ratings.total() == _ALREADY_TOTALS else GEMS_PER_RATING
    limits = Counter({gem: rating * each for gem, rating in ratings.items()})
    limits = limits or Counter(dict(contents.persona.gem_totals if contents.persona else ()))
    # A foil Weapon of Choice adds its gems to the ratings.
    foil = [gem for copies in contents.pre_game if copies.card.weapon for gem in copies.card.gems or ()]
    return limits and limits + Counter(foil * GEMS_PER_RATING)


def gem_faults(contents: Contents) -> Iterator[Fault]:
    if not (limits := gem_limits(contents)):
        return
    others = [copies.name for copies in contents.pre_game if copies.card.gems and not copies.card.weapon]
    others += [question.title for question in contents.unknown_pre_game]  # A weapon may be a foil.
    changer = contents.may_change(r"\bgems?\b|attribute") or next(iter(others), "")
    for gem, count in sorted(_total(contents.endurance, _gems).items()):
        if gem != "master" and count > (allowed := limits[gem]):
            fix = _cheapest_cut(contents.endurance, _gems, gem, count - allowed)
            yield unless_changed(
                "attribute-gems", f"The deck has {count} {gem.title()} gems of {allowed}. {fix}", changer
            )
    if unknown := [copies.name for copies in contents.endurance if copies.card.gems is None]:
        message = f"The gems of {listed(unknown)} are unknown. Count them by hand, or give them with `/library add`."
        yield Fault("attribute-gems", message, certain=False)


def _attributes(contents: Contents) -> Iterator[Fault]:
    persona = contents.persona
    if not contents.deck.persona or (persona and persona.name == GENERIC_IMMORTAL and not persona.attributes):
        yield Fault(
            "master-attributes",
            "The Master Format needs attributes. Name a Persona, as in “Persona: Amanda”, "
            "or give your own, as in “Persona: Generic Immortal 5 4 5 4 4”.",
        )
    elif persona and not persona.attributes:
        message = f"The attributes of {persona.name} are unknown. Play one of the 31 listed, or a Generic Immortal."
        yield Fault("master-attributes", message, certain=False)
    elif persona and persona.attributes and persona.name == GENERIC_IMMORTAL:
        try:
            generic_immortal(persona.attributes)
        except UserError as error:
            yield Fault("master-attributes", str(error))


def _paid_for(contents: Contents) -> list[CardCopies]:
    """The Endurance without its free set of basics. Of two printings, the one that helps most is the free one."""
    cards = contents.endurance
    left = Counter((contents.persona.points if contents.persona else None) or {})
    left.subtract(_total(cards, _icons))
    printings: dict[str, list[int]] = {}
    for index, copies in enumerate(cards):
        if copies.card.basic:
            printings.setdefault(copies.card.title, []).append(index)
    for indexes in sorted(printings.values(), key=len):
        index = min(indexes, key=lambda i: min((left[icon] for icon in _icons(cards[i].card)), default=-0.5))
        left.update(_icons(cards[index].card))
        cards[index] = replace(cards[index], count=cards[index].count - 1)
    return [copies for copies in cards if copies.count]


Cost = Callable[[CardRecord], tuple[str, ...]]


def _icons(card: CardRecord) -> tuple[str, ...]:
    return card.icons or ()


def _gems(card: CardRecord) -> tuple[str, ...]:
    return card.gems or ()


def _total(cards: list[CardCopies], cost: Cost) -> Counter[str]:
    return Counter(name for copies in cards for name in cost(copies.card) * copies.count)


def _cheapest_cut(cards: list[CardCopies], cost: Cost, name: str, excess: int) -> str:
    """The fewest cards whose removal saves `excess`: the dearest first, but none dearer than is needed."""
    costs = [(cost(copies.card).count(name), copies.count, copies.name) for copies in cards]
    options = sorted((option for option in costs if option[0] for _ in range(option[1])), reverse=True)
    cut: Counter[str] = Counter()
    saved = 0
    while saved < excess and options:
        enough = [option for option in options if option[0] >= excess - saved]
        choice = min(enough, key=lambda option: option[0]) if enough else options[0]
        options.remove(choice)
        saved += choice[0]
        cut[choice[2]] += 1
    return f"Save {excess}: remove {listed([f'{count} {title}' for title, count in cut.items()])}, for instance."
