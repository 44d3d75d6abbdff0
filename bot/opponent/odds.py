"""The exact chance that an Exertion or a Test finds what is needed, from what the player may know."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from rapidfuzz import process

from bot.engine import OTHER, Card, View
from bot.engine.model import grid
from bot.engine.prospects import Prospects
from bot.errors import UserError
from bot.text import counted, fold
from bot.vocabulary import ATTRIBUTES

MOST_ICONS = 20


class Chance(NamedTuple):
    what: str
    chance: Fraction | None  # None where it cannot be tried, and the note says why
    note: str = ""


def odds(view: View, prospects: Prospects, card: str = "", icons: int = 0, attribute: str = "") -> list[Chance]:
    """For a named card, for icons in a Test, or else for whatever matters now."""
    if view.seat is None:
        raise UserError("Odds are worked out from your own deck, so only a player can ask.")
    if view.rules.table:
        raise UserError("In table mode the bot does not know what is in your Endurance, so it cannot give odds.")
    asked = [_named(view, card)] if card.strip() else []
    if icons or attribute:
        asked.append(_test(view, fold(attribute) or _tested(view, prospects), icons or 1))
    if asked:
        return asked
    choice, attributes = view.choice, view.side(view.seat).attributes
    if choice and choice.seat == view.seat and choice.kind == "test":
        return [_test(view, choice.attribute, choice.successes + 1)]
    found = list(_search(view, prospects))
    if "primal" in view.rules.options and attributes:
        pending = [attack for attack in view.side(OTHER[view.seat]).chain if attack.status == "pending"]
        useful = (pending[0].primal or 0) if pending else view.rules.primal_limit
        found += [_test(view, _tested(view, prospects), wanted) for wanted in range(1, useful + 1)]
    return found


def chance_of(view: View, turned: int, value: Callable[[Card], int], wanted: int = 1) -> Fraction:
    """That the values of the next cards add up to `wanted`. The discards follow an Endurance that runs out."""
    assert view.seat and view.own
    side, known = view.side(view.seat), {card.name: card for card in view.own.known}
    first = min(turned, side.endurance)
    before = _totals([value(card) for card in view.own.unseen], first)
    after = _totals([value(known[name]) for name in side.discard], min(turned - first, len(side.discard)))
    return sum((p * q for x, p in before.items() for y, q in after.items() if x + y >= wanted), Fraction(0))


def _totals(values: Sequence[int], taken: int) -> dict[int, Fraction]:
    """The chance of each total, when so many are taken at random."""
    ways = {(0, 0): 1}
    for value, copies in Counter(values).items():
        grown: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (count, total), number in ways.items():
            for more in range(min(copies, taken - count) + 1):
                grown[count + more, total + more * value] += number * comb(copies, more)
        ways = grown
    return {total: Fraction(n, comb(len(values), taken)) for (count, total), n in ways.items() if count == taken}


def _search(view: View, prospects: Prospects) -> Iterator[Chance]:
    goal = "a playable attack" if prospects.purpose == "attack" else "a defense that stops the attack"
    if prospects.obstacle:
        yield Chance(f"An Exertion for {goal}", None, prospects.obstacle)
        return
    what, note = f"{_turning(view, prospects)} finds {goal}", _running_out(view, prospects.cards)
    squares: defaultdict[Fraction, int] = defaultdict(int)
    for square, names in prospects.playable.items():
        squares[chance_of(view, prospects.cards, _among(names))] |= square
    if not prospects.hidden:
        yield Chance(what, next(iter(squares)), note)
        return
    hidden = "The attack is Hidden: these figures are for an ordinary one, to one square, with no text of its own."
    for chance, where in sorted(squares.items(), reverse=True):
        target = "any one square" if where == grid.FULL else grid.names(where)
        yield Chance(f"{what}, if it is to {target}", chance, f"{hidden} {note}".strip())


def _among(names: frozenset[str]) -> Callable[[Card], int]:
    return lambda card: card.name in names


def _turning(view: View, prospects: Prospects) -> str:
    if view.choice and not prospects.obstacle:
        return f"Turning up to {prospects.cards} more"
    if prospects.urgent:
        return f"An Urgent search of up to {prospects.cards} cards"
    return f"An Exertion of {prospects.cards} cards"


def _named(view: View, name: str) -> Chance:
    assert view.own
    known = [card for card in view.own.known if card.kind not in ("persona", "pregame")]
    fitting = [card for card in known if fold(card.name) == fold(name)] or [c for c in known if c.is_a(f'"{name}"')]
    if not fitting or not fold(name):
        close = process.extractOne(name[:100], [card.name for card in known], processor=fold, score_cutoff=75)
        raise UserError(f"Your deck has no card of that name. {f'Did you mean {close[0]}?' if close else 'Check it.'}")
    title, size = fitting[0].name if len(fitting) == 1 else fitting[0].title, view.own.exertion_size
    chance = chance_of(view, size, _among(frozenset(card.name for card in fitting)))
    return Chance(f"An Exertion of {size} cards turns over {title}", chance, _running_out(view, size))


def _tested(view: View, prospects: Prospects) -> str:
    if view.choice and view.choice.seat == view.seat and view.choice.kind == "test":
        return view.choice.attribute
    return "toughness" if prospects.purpose == "defense" else "strength"


def _test(view: View, attribute: str, wanted: int) -> Chance:
    assert view.seat and view.own
    side, choice = view.side(view.seat), view.choice
    if not side.attributes:
        raise UserError("Tests belong to the Master Format, and need an Immortal with attributes.")
    meant = [name for name in ATTRIBUTES if name.startswith(attribute)]
    if len(meant) != 1:
        raise UserError(f"The attributes are {', '.join(ATTRIBUTES)}. Name one of them.")
    if not 1 <= wanted <= MOST_ICONS:
        raise UserError(f"Ask for 1 to {MOST_ICONS} icons.")
    name = meant[0]
    under_way = choice and choice.seat == view.seat and choice.kind == "test" and choice.attribute == name
    left, found = (
        (choice.left, choice.successes) if choice and under_way else (side.attributes[ATTRIBUTES.index(name)], 0)
    )
    chance = chance_of(view, left, lambda card: (card.icons or ()).count(name), wanted - found)
    test = f"This {name.title()} Test, with {left} to turn," if under_way else f"A {name.title()} Test of {left} cards"
    unsure = any(card.icons is None for card in view.own.unseen)
    notes = ["Cards whose icons the bot does not know count for none." if unsure else "", _running_out(view, left)]
    return Chance(f"{test} reaches {counted(wanted, 'icon')}", chance, " ".join(notes).strip())


def _running_out(view: View, turned: int) -> str:
    assert view.seat
    left = view.side(view.seat).endurance
    return f"Your Endurance has {left} left, so you may Exhaust; the reshuffle is counted." if turned >= left else ""
