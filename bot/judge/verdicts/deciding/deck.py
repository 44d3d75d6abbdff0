"""What the deck checker says to each kind of question about a deck."""

from collections.abc import Callable, Iterable

from bot.catalog.cards import SERIES_EDITION, CardRecord
from bot.catalog.catalog import Catalog
from bot.catalog.decks.contents import Contents, look_up
from bot.catalog.decks.deck_list import DeckEntry, DeckList
from bot.catalog.decks.rules import check, copy_limits, owners, points
from bot.catalog.decks.rules.pre_game import MAX_PRE_GAME
from bot.catalog.decks.rules.report import Fault
from bot.catalog.errata import second_edition
from bot.catalog.personas import GENERIC_IMMORTAL, POINTS_PER_ATTRIBUTE, Persona, generic_immortal
from bot.errors import UserError
from bot.judge.verdicts.facts import Facts, NoVerdict
from bot.judge.verdicts.verdict import Finding
from bot.text import counted
from bot.vocabulary import ATTRIBUTES

_MOST_COPIES = 24
_ANY_ATTRIBUTES = (5, 4, 5, 4, 4)
_BUILDING, _POINTS = ("deck-construction",), ("master-attribute-points",)

Entries = Iterable[tuple[int, CardRecord]]


def decide_deck(facts: Facts, catalog: Catalog) -> Finding:
    return _DECIDERS[facts.ask.topic](facts, catalog)


def _entries(facts: Facts) -> list[tuple[int, CardRecord]]:
    """Copies that may be of several versions are shared out evenly."""
    return [
        (count // len(versions) + (place < count % len(versions)), card)
        for count, versions in facts.deck.entries
        for place, card in enumerate(versions)
    ]


def _contents(facts: Facts, catalog: Catalog, entries: Entries) -> Contents:
    side, entries = facts.sides["A"], [(count, card) for count, card in entries if count]
    for _, card in entries:
        if second_edition(card):
            _require_plain(card, catalog)
    owner = next((card.owners[0] for _, card in entries if card.owners), "")
    name = side.persona.name if side.persona else owner
    attributes = None
    if side.attributes or (facts.format == "master" and not name):
        name, attributes = GENERIC_IMMORTAL, _attributes(facts) if side.attributes else _ANY_ATTRIBUTES
    deck = DeckList(tuple(DeckEntry(count, card.id) for count, card in entries), name, attributes)
    contents = look_up(deck, catalog, facts.format)
    contents.known[:] = [type(one)(one.count, one.card.name, one.card) for one in contents.known]
    return contents


def _require_plain(card: CardRecord, catalog: Catalog) -> None:
    """A question says too little for a 2nd Edition card whose place in a deck rests on other cards."""
    if card.pre_game or card.for_weapon or card.deck_weapon or card.title in ("Watcher", "Hunter"):
        raise NoVerdict(f"With {card.title}, that depends on the deck's Pre-Game cards. A deck check tells.")
    if card.owners and len({other.owners for other in catalog.named(card.title)}) > 1:
        raise NoVerdict(f"Several Personas have a {card.title}, and I do not have all of the later ones.")


def _attributes(facts: Facts) -> tuple[int, ...]:
    return tuple(facts.sides["A"].attributes.get(name, 1) for name in ATTRIBUTES)


def _faults(facts: Facts, catalog: Catalog, entries: Entries, *, costs: bool = True) -> list[Fault]:
    contents, side = _contents(facts, catalog, entries), facts.sides["A"]
    if not side.persona and contents.without_persona_card and any(one.card.master for one in contents.known):
        raise NoVerdict("That depends on the Persona. Say whose deck it is.")
    faults = [*check.edition_faults(contents), *copy_limits.faults(contents), *owners.faults(contents)]
    if costs and facts.format == "master" and (side.persona or len(side.attributes) == len(ATTRIBUTES)):
        faults += points.point_faults(contents, points.attribute_points(contents))
    elif costs and facts.format == "master" and contents.known and not any(fault.certain for fault in faults):
        raise NoVerdict("That depends on the Persona's Attribute Points. Say whose deck it is.")
    return faults


def _stated_faults(facts: Facts, catalog: Catalog) -> list[Fault]:
    """Those of the figures that a question gives in place of cards."""
    deck, attributes, faults = facts.deck, facts.sides["A"].attributes, []
    if deck.size is not None and deck.size < check.MIN_CARDS:
        message = f"An Endurance needs {check.MIN_CARDS} cards, not counting the Persona and other Pre-Game cards."
        faults.append(Fault("deck-construction", message))
    if deck.pre_game is not None and deck.pre_game > MAX_PRE_GAME:
        faults.append(Fault("pre-game-cards", f"A deck may have {MAX_PRE_GAME} Pre-Game cards, Crystals apart."))
    if deck.master_cards is not None and deck.master_cards > (limit := _master_cards(facts, catalog).number or 0):
        faults.append(Fault("deck-construction", f"{_persona(facts).name} may have {limit} Master cards."))
    if deck.without:
        basics = [(1, card) for card in catalog if card.basic and card.set == SERIES_EDITION]
        kept = [(1, card) for _, card in basics if card.title not in {one.title for one in deck.without}]
        faults += check.basic_faults(_contents(facts, catalog, kept))
    if attributes:
        if len(attributes) < len(ATTRIBUTES) and all(1 <= value <= 9 for value in attributes.values()):
            raise NoVerdict("That depends on the other attributes. Give all five.")
        try:
            generic_immortal(_attributes(facts))
        except UserError as error:
            whole = len(attributes) == len(ATTRIBUTES)
            faults.append(Fault("master-attributes", str(error) if whole else "An attribute must be 1 to 9."))
    return faults


def _deck(facts: Facts, catalog: Catalog) -> Finding:
    entries = _entries(facts)
    if facts.deck.spent or (not facts.sides["A"].persona and [count for count, card in entries if card.owners] == [1]):
        raise NoVerdict("That depends on the rest of the deck. Check the whole list with /deck.")
    faults = _stated_faults(facts, catalog) or (_faults(facts, catalog, entries) if entries else [])
    if certain := [fault for fault in faults if fault.certain]:
        reasons = tuple(dict.fromkeys(fault.message for fault in certain))[:2]
        return Finding("", False, reasons=reasons, rules=tuple(dict.fromkeys(fault.rule for fault in certain)))
    if faults:
        raise NoVerdict(faults[0].message)
    rules = ("master-attributes",) if facts.sides["A"].attributes else _BUILDING
    return Finding("", True, reasons=("That breaks no deck rule. /deck checks a whole list.",), rules=rules)


def _copies(facts: Facts, catalog: Catalog) -> Finding:
    """Adds copies, of each version in turn, until the checker finds a fault."""
    ((_, versions),) = facts.deck.entries
    counts, fault = dict.fromkeys(versions, 0), None
    full: set[CardRecord] = set()
    while len(full) < len(counts) and sum(counts.values()) < _MOST_COPIES:
        card = min((card for card in versions if card not in full), key=lambda card: counts[card])
        trial = counts | {card: counts[card] + 1}
        if faults := _faults(facts, catalog, ((count, card) for card, count in trial.items()), costs=False):
            fault = next((one for one in faults if one.certain), None)
            if not fault:
                raise NoVerdict(faults[0].message)
            full.add(card)
        else:
            counts = trial
    assert fault
    most = sum(counts.values())
    reasons = (f"With one more: {fault.message}",)
    return Finding(f"At most {most}", number=most, reasons=reasons, rules=(fault.rule,))


def _persona(facts: Facts) -> Persona:
    if not (persona := facts.sides["A"].persona):
        raise NoVerdict("That depends on the Persona. Say whose deck it is.")
    return persona


def _master_cards(facts: Facts, catalog: Catalog) -> Finding:
    persona = _persona(facts)
    if persona.master_limit is None:
        raise NoVerdict(f"I do not know the limit for {persona.name}. It is on the Persona card.")
    return Finding(f"Up to {persona.master_limit} Master cards", number=persona.master_limit, rules=_BUILDING)


def _rating(facts: Facts) -> int:
    name, side = facts.ask.what, facts.sides["A"]
    if name in side.attributes:
        return side.attributes[name]
    persona = _persona(facts)
    if not persona.attributes:
        raise NoVerdict(f"The Master Format lists no attributes for {persona.name}.")
    return persona.attributes[ATTRIBUTES.index(name)]


def _attribute(facts: Facts, catalog: Catalog) -> Finding:
    rating = _rating(facts)
    reasons = (f"In the Master Format that gives {rating * POINTS_PER_ATTRIBUTE} points to spend on cards.",)
    return Finding(f"{facts.ask.what.title()} {rating}", number=rating, reasons=reasons, rules=("master-attributes",))


def _points(facts: Facts, catalog: Catalog) -> Finding:
    rating = _rating(facts)
    total, name = rating * POINTS_PER_ATTRIBUTE, facts.ask.what.title()
    reasons = (f"{name} {rating} × {POINTS_PER_ATTRIBUTE}.",)
    return Finding(f"{total} {name} points", number=total, reasons=reasons, rules=_POINTS)


def _cost(facts: Facts, catalog: Catalog) -> Finding:
    contents = _contents(facts, catalog, _entries(facts))
    spending = points.attribute_points(contents)
    if unknown := [fault for fault in points.point_faults(contents, spending) if not fault.certain]:
        raise NoVerdict(unknown[0].message.partition(" Remove ")[0])
    if any(one.card.basic and one.count == 1 for one in contents.known) and len(contents.known) == 1:
        raise NoVerdict("The first copy of a basic is free. Say how many copies there are.")
    spent = {name: one.spent for name, one in spending.items() if facts.ask.what in ("", name) and one.spent}
    total = sum(spent.values()) + facts.deck.spent
    each = [f"{one.name} costs {', '.join(one.card.icons or ()).title() or 'nothing'}." for one in contents.known]
    free = ["The first copy of each basic is free."] if any(one.card.basic for one in contents.known) else []
    headline = " and ".join(f"{count} {name.title()}" for name, count in spent.items()) or "No points"
    return Finding(headline, number=total, reasons=(*each, *free), rules=_POINTS)


def _points_left(facts: Facts, catalog: Catalog) -> Finding:
    if not facts.ask.what:
        raise NoVerdict("Say which attribute's points you mean.")
    budget, cost = _points(facts, catalog), _cost(facts, catalog)
    assert budget.number is not None and cost.number is not None
    left = budget.number - cost.number
    if left < 0:
        raise NoVerdict(f"None are left: that spends {cost.number} of {budget.number}.")
    reasons = (f"{budget.number} to spend, less {cost.number}.", *cost.reasons)
    return Finding(f"{left} {facts.ask.what.title()} points are left", number=left, reasons=reasons, rules=_POINTS)


def _cards_short(facts: Facts, catalog: Catalog) -> Finding:
    short = max(0, check.MIN_CARDS - (facts.deck.size or 0))
    reasons = (f"An Endurance needs {check.MIN_CARDS} cards, not counting the Persona and other Pre-Game cards.",)
    return Finding(counted(short, "card"), number=short, reasons=reasons, rules=_BUILDING)


def _pre_game_cards(facts: Facts, catalog: Catalog) -> Finding:
    reasons = ("The Persona counts as one, and Crystals do not count.",)
    return Finding(f"Up to {MAX_PRE_GAME}", number=MAX_PRE_GAME, reasons=reasons, rules=("pre-game-cards",))


_DECIDERS: dict[str, Callable[[Facts, Catalog], Finding]] = {
    "deck": _deck, "copies": _copies, "master cards": _master_cards, "attribute": _attribute, "points": _points,
    "cost": _cost, "points left": _points_left, "cards short": _cards_short, "pre-game cards": _pre_game_cards,
}  # fmt: skip
