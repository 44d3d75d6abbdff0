"""Whether one held card can be played now, and how or why not."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.engine import Action, Card
from bot.engine import actions as a
from bot.engine.labels import label, manner
from bot.engine.mechanics.conjunction import goes_with
from bot.engine.model import grid
from bot.engine.model.kinds import a_card
from bot.service.position import moves
from bot.service.position.explanation import Line
from bot.service.position.known import Known

Role = Literal["attack", "defense"]

NO_REASON = Line("The panel offers no way to play it now.")

_VERBS: dict[type, str] = {a.Attack: "attack", a.Guard: "be put up", a.Play: "be played"}


class CardUse(NamedTuple):
    how: Line | None  # what it can do, to follow its name; None if no move of this player's would let it be played
    why_not: tuple[Line, ...] = ()  # with `how`, what a free move would clear


def use_of(known: Known, card: Card, exerted: bool = False) -> CardUse:
    """`exerted` means the copy that was turned over for the open Exertion, and not one in the hand."""
    choice = known.view.choice
    if known.view.rules.table and choice and choice.seat == known.seat and choice.kind in ("attack", "defense"):
        exerted = bool(card.faces)  # only the player knows where it is
    if found := _ways(known, card, exerted):
        return CardUse(_how(known, card, found))
    why_not = tuple(dict.fromkeys(_reasons(known, card, exerted))) or (NO_REASON,)
    for step in known.legal:
        if isinstance(step, a.Drop | a.Advance) and (found := _ways(later := known.after(step), card, exerted)):
            return CardUse(_how(later, card, found, f", after “{label(step)}”"), why_not)
    return CardUse(None, why_not)


def _ways(known: Known, card: Card, exerted: bool) -> list[Action]:
    """The legal moves that play that copy, plainest first. Using a copy that is in play is no such move."""

    def plays(action: Action) -> bool:
        if isinstance(action, a.Attack | a.Defend) and action.card == card.name:
            return action.exerted == exerted
        return isinstance(action, a.Attack | a.Defend | a.Play | a.Guard) and not exerted

    return list(filter(plays, moves.ways(known, moves.Wanted("play", (card,)))))


def _how(known: Known, card: Card, found: list[Action], after: str = "") -> Line:
    action = found[0]
    if card.name != moves.cards_of(known, action)[0]:
        partners = dict.fromkeys(moves.cards_of(known, one)[0] for one in found)
        return Line(f"can go with {', '.join(partners)}{after}.", "special-cards")
    verb = _VERBS.get(type(action), "stop this attack")
    if isinstance(action, a.Defend) and known.incoming[0].card is None:
        verb = f"be tried, and covers {grid.names(moves.defending_faces(known, action)[0].grid)}"
    offered = {way for one in found for way in manner(one)}
    also = [way for way in ("Power Blow", "Power Block", "Hidden", "Primal", "Martial") if way in offered]
    ways = f" (also: {', '.join(also)})" if also else ""
    return Line(f"can {verb}{after}{ways}.", moves.rule_of(action))


def _reasons(known: Known, card: Card, exerted: bool) -> Iterator[Line]:
    choice = known.view.choice
    search = choice.kind if choice and choice.seat == known.seat and choice.kind in ("attack", "defense") else None
    if exerted and not (card.attacks if search == "attack" else search and card.defenses):
        yield _not_sought(card, search)
    elif exerted:
        yield from _refusals(known, *_as_role(known, card, "attack" if search == "attack" else "defense", exerted))
    elif card.faces:
        yield from _gridded(known, card)
    elif "with-defense" in card.traits and (known.incoming or "with-attack" not in card.traits):
        yield from _with_another(known, card, "defense")
    elif "with-attack" in card.traits:
        yield from _with_another(known, card, "attack")
    else:
        yield from _refusals(known, a.Play(known.seat, card.name))


def _not_sought(card: Card, search: str | None) -> Line:
    if search is None:
        return Line("It has only been turned over, and is not in your hand.", "hard-exertions")
    if card.kind == "illusion":
        return Line("An Illusion is offered only once the Exertion that turned it over has finished.", "illusions")
    if card.kind == "unknown":
        return Line("I do not know this card well enough to play it. Use `/declare`.", "hard-exertions")
    if not card.faces and goes_with(card, search):
        return Line(f"A card that goes with {a_card(search)} must come from your hand.", "hard-exertions")
    return Line(f"This Exertion is for {a_card(search)}, and {card.name} is not one.", "hard-exertions")


def _gridded(known: Known, card: Card) -> Iterator[Line]:
    """Against an attack, only its defenses matter. Otherwise its attacks and its Guard do."""
    tries: list[Action] = []
    if not (known.incoming and card.defenses):
        tries += _as_role(known, card, "attack")
        tries += [a.Guard(known.seat, card.name)] if card.guard else []
    return _refusals(known, *(tries or _as_role(known, card, "defense")))


def _with_another(known: Known, card: Card, role: Role) -> Iterator[Line]:
    """Tried with each card that might take it. A reason that is about that card says so."""
    choice = known.view.choice
    searching = choice is not None and (choice.seat, choice.kind) == (known.seat, role)
    barrier = None if searching else moves.barrier(known, moves.Wanted("attack" if role == "attack" else "defend"))
    # A card that brings its own attack opportunity is not stopped by the want of one.
    if barrier and not (barrier.rule == "attack-phase" and "is additional" in card.changes):
        yield barrier
        return
    mains = known.own.exerted if searching and not known.view.rules.table else known.held
    reasons: dict[Line, dict[str, None]] = {}
    for main in mains:
        for line in _refusals(known, *_as_role(known, main, role, searching, card)):
            reasons.setdefault(line, {})[main.name] = None
    if not reasons:
        where = "you turned over none" if searching else "you hold none" + " that I know" * known.holds_unknown
        yield Line(f"{card.name} is played only together with {a_card(role)}, and {where}.", "special-cards")
    # What stops this very card tells more than what stops its partner.
    for line, names in sorted(reasons.items(), key=lambda reason: card.name not in reason[0].text):
        with_every = len(reasons) == 1 and len(names) > 2
        yield line if with_every else Line(f"With {', '.join(names)}: {line.text}", line.rule)


def _as_role(known: Known, card: Card, role: Role, exerted: bool = False, other: Card | None = None) -> list[Action]:
    """One try for each face, since each may fail in its own way. The engine tries a picked square by itself."""
    faces = card.attacks if role == "attack" else card.defenses
    numbers = range(1, len(faces) + 1) if len(faces) > 1 and "any-square" not in card.traits else [0] * bool(faces)
    kind = a.Attack if role == "attack" else a.Defend
    names = (other.name,) if other else ()
    return [kind(known.seat, card.name, exerted, number, with_cards=names) for number in numbers]


def _refusals(known: Known, *tries: Action) -> Iterator[Line]:
    return (Line(refusal.reason, refusal.rule) for action in tries if (refusal := known.refusal(action)))
