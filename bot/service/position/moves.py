"""Whether a move can be made: the legal moves that fit a question, or the engine's refusal of each that might."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.engine import Action, Card, Face
from bot.engine import actions as a
from bot.engine.combat.defense_checks import carried, defense_text, free_power_block, unstoppable
from bot.engine.labels import label
from bot.engine.mechanics.conjunction import goes_with
from bot.engine.model.grid import Grid
from bot.service.position.explanation import Line
from bot.service.position.known import Known
from bot.service.position.question import DEFENSES, Move

_NO_CARD = "#"  # no card's name has this mark
_RULES: dict[type, str] = {
    a.Attack: "attack-phase", a.Defend: "defense-phase", a.Carry: "defense-phase", a.Exert: "hard-exertions",
    a.End: "turn-sequence", a.Guard: "guards", a.Drop: "guards", a.Take: "attack-resolution", a.Use: "triggers",
}  # fmt: skip


@dataclass(frozen=True)
class Wanted:
    """A kind of move, narrowed by whatever else was asked."""

    move: Move
    cards: tuple[Card, ...] = ()
    square: Grid = 0
    power: bool = False
    hidden: bool = False
    purpose: str = ""


def ways(known: Known, wanted: Wanted) -> list[Action]:
    """The legal moves that fit, plainest first."""
    fitting = [action for action in known.legal if _fits(known, action, wanted)]
    return sorted(fitting, key=lambda action: len(label(action)) - len(getattr(action, "card", "")))


def first_step(known: Known, wanted: Wanted) -> tuple[Action, list[Action]] | None:
    """A free move that opens the way, such as dropping a Guard, and the ways that it opens."""
    for step in known.legal:
        if isinstance(step, a.Drop | a.Advance) and (found := ways(known.after(step), wanted)):
            return step, found
    return None


def refusals(known: Known, wanted: Wanted) -> list[Line]:
    """Why not, card by card. Empty if the engine would accept one of them, though the menus do not offer it."""
    lines = []
    for action in _tries(known, wanted):
        refusal = known.refusal(action)
        if refusal is None:
            return []
        lines.append(Line(refusal.reason, refusal.rule))
    return list(dict.fromkeys(lines))


def has_tries(known: Known, wanted: Wanted) -> bool:
    """Whether the player has any card that is of the kind wanted."""
    return any(_tries(known, wanted))


def rule_of(action: Action) -> str:
    if isinstance(action, a.Attack) and (action.hidden or action.power):
        return "hidden-attacks" if action.hidden else "power-blow"
    if isinstance(action, a.Defend | a.Carry) and action.power:
        return "power-block"
    return _RULES.get(type(action), "special-cards")


def futile_exertion(known: Known, wanted: Wanted) -> bool:
    """Whether this is an Exertion for a defense that is legal, but left off the menus since nothing could work."""
    exertion = a.Exert(known.seat, "defense")
    return wanted.purpose == "defense" and not known.refusal(exertion) and unstoppable(known.player)


def defending_faces(known: Known, action: a.Defend | a.Carry) -> Sequence[Face]:
    if isinstance(action, a.Carry):
        defense = carried(known.player)
        return [defense.face] if defense else []
    faces = _held(known, action.card).defenses
    return faces[action.face - 1 : action.face] if action.face else faces


def cards_of(known: Known, action: Action) -> list[str]:
    if isinstance(action, a.Attack | a.Defend):
        return [action.card, *action.with_cards]
    if isinstance(action, a.Carry):
        return [known.own.carried]
    return [action.card] if isinstance(action, a.Play | a.Guard | a.Use | a.Drop) else []


def _held(known: Known, name: str) -> Card:
    return next(card for card in known.held if card.name == name)


def _fits(known: Known, action: Action, wanted: Wanted) -> bool:
    if wanted.move == "drop" and isinstance(action, a.Drop) and not action.card:
        return all(card.guard and card in known.in_play for card in wanted.cards)
    if not all(card.name in cards_of(known, action) for card in wanted.cards):
        return False
    match action:
        case a.Attack() if wanted.move in ("attack", "play"):
            return _attack_fits(known, action, wanted)
        case a.Defend() | a.Carry() if wanted.move in (*DEFENSES, "play"):
            is_kind = any(_is_kind(face, wanted.move) for face in defending_faces(known, action))
            return is_kind and (not wanted.power or is_power_block(known, action))
        case a.Defend() if wanted.move == "guard":
            return any(face.kind == "guard" for face in defending_faces(known, action))
        case a.Guard():
            return wanted.move in ("guard", "play")
        case a.Play() if wanted.move == "block" and wanted.power:
            return "is a power block" in _held(known, action.card).changes
        case a.Play() | a.Use():
            return wanted.move == "play"
        case a.Exert():
            return wanted.move == "exert" and wanted.purpose in ("", action.purpose)
    return (type(action), wanted.move) in ((a.End, "end"), (a.Drop, "drop"), (a.Take, "take"))


def _is_kind(face: Face, move: Move) -> bool:
    return move not in ("block", "dodge") or (face.kind == "dodge") == (move == "dodge")


def _attack_fits(known: Known, action: a.Attack, wanted: Wanted) -> bool:
    cards = [_held(known, name) for name in cards_of(known, action)]
    faces = cards[0].attacks[action.face - 1 : action.face] if action.face else cards[0].attacks
    squares = action.square or faces[0].grid
    power = action.power or any("is a power blow" in card.changes for card in cards)
    return (power or not wanted.power) and (action.hidden or not wanted.hidden) and not wanted.square & ~squares


def is_power_block(known: Known, action: a.Defend | a.Carry) -> bool:
    player = known.player
    if action.power or not known.incoming[0].power:
        return action.power
    if isinstance(action, a.Defend):
        card = _held(known, action.card)
        face = card.defenses[max(0, action.face - 1)]
        return free_power_block(player, defense_text(player, card, face, action.with_cards))
    defense = carried(player)
    return defense is not None and (defense.power or free_power_block(player, defense.text, defense))


def _tries(known: Known, wanted: Wanted) -> Iterator[Action]:
    seat, names = known.seat, [card.name for card in wanted.cards]
    move = _natural_move(known, wanted.cards) if wanted.move == "play" else wanted.move
    match move:
        case "attack":
            yield from _attacks(known, wanted)
        case "block" | "dodge" | "defend":
            yield from _defenses(known, wanted)
        case "guard":
            for name in names or [card.name for card in known.held if card.guard]:
                yield a.Defend(seat, name) if known.incoming else a.Guard(seat, name)
        case "exert":
            either = a.Exert(seat, "defense" if known.incoming else "nothing")
            named = (a.Exert(seat, purpose) for purpose in ("attack", "defense", "nothing"))
            yield next((one for one in named if one.purpose == wanted.purpose), either)
        case "end":
            yield a.End(seat, 0)
        case "drop":
            yield a.Drop(seat, "".join(names[:1]))
        case "take":
            yield a.Take(seat)
        case "play":
            for card in wanted.cards:
                used = card.has_power and card in known.in_play and card not in known.held
                yield a.Use(seat, card.name) if used else a.Play(seat, card.name)


def _natural_move(known: Known, cards: Sequence[Card]) -> Move:
    """What "play" means for these cards in this position."""
    card = next((card for card in cards if card.faces), cards[0])
    if card.defenses and (known.incoming or not (card.attacks or card.guard)):
        return "defend"
    if card.attacks or "with-attack" in card.traits:
        return "attack"
    return "guard" if card.guard else "defend" if "with-defense" in card.traits else "play"


def _parted(known: Known, wanted: Wanted, role: str) -> tuple[list[Card], tuple[str, ...]]:
    """The gridded cards to try, and the names of those to go with each."""
    others = [card for card in wanted.cards if not card.faces and goes_with(card, role)]
    main = [card for card in wanted.cards if card not in others]
    fitting = [card for card in known.held if (card.attacks if role == "attack" else card.defenses)]
    return main[:1] or fitting, tuple(card.name for card in main[1:] + others)


def _attacks(known: Known, wanted: Wanted) -> Iterator[a.Attack]:
    cards, others = _parted(known, wanted, "attack")
    for card in cards:
        faces = [(n, face) for n, face in enumerate(card.attacks, 1) if not wanted.square & ~face.grid]
        for number, _ in faces if card.attacks else [(0, None)]:
            exerted = card in known.own.exerted
            yield a.Attack(known.seat, card.name, exerted, number, wanted.hidden, wanted.power, with_cards=others)


def _defenses(known: Known, wanted: Wanted) -> Iterator[a.Defend | a.Carry]:
    cards, others = _parted(known, wanted, "defense")
    in_play = carried(known.player) if known.own.carried else None
    named = [card.name for card in wanted.cards]
    if in_play and _is_kind(in_play.face, wanted.move) and named in ([], [known.own.carried]):
        yield a.Carry(known.seat, wanted.power)
        cards = [card for card in cards if card in known.held]
    for card in cards:
        faces = [n for n, face in enumerate(card.defenses, 1) if _is_kind(face, wanted.move)]
        for number in faces if card.defenses else [0]:
            exerted = card in known.own.exerted
            yield a.Defend(known.seat, card.name, exerted, number, wanted.power, with_cards=others)


def barrier(known: Known, wanted: Wanted) -> Line | None:
    """What stops every move of that kind, whichever card it might be made with."""
    # The engine looks for the card last, so with one that nobody holds any other refusal is about the position.
    if wanted.move not in ("attack", "guard", *DEFENSES):
        return None
    kind = a.Attack if wanted.move == "attack" else a.Guard if wanted.move == "guard" else a.Defend
    if kind is a.Guard and known.incoming:
        kind = a.Defend
    refusal = known.refusal(kind(known.seat, _NO_CARD))
    return Line(refusal.reason, refusal.rule) if refusal and _NO_CARD not in refusal.reason else None
