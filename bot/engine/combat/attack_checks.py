"""Which attacks may be played, and in what ways. Menus and validation go through the same checks."""

from msgspec.structs import replace

from bot.engine.actions import ASK, Attack, Refusal
from bot.engine.combat.attack_chain import (
    brings_an_opportunity,
    closed_squares,
    kind_refusal,
    may_be_additional,
    most_attacks_refusal,
    opportunity_refusal,
    squares_refusal,
)
from bot.engine.mechanics.attribute_test import option_refusal
from bot.engine.mechanics.conjunction import conjunction_refusal, conjunctions, joint_text, pairing_refusal
from bot.engine.mechanics.costs import cost_refusal
from bot.engine.mechanics.exertion import as_if_refusal, exertion_refusal
from bot.engine.mechanics.hand import held, no_grid, not_held, partners
from bot.engine.mechanics.limits import needs_refusal, weapon_refusal
from bot.engine.mechanics.marks import has_power_blow
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import Effect
from bot.engine.model.grid import Grid
from bot.engine.model.kinds import FACE_TAGS
from bot.engine.model.lasting import Question, changes
from bot.engine.model.state import OTHER, Ref
from bot.engine.model.wording import because

_NO_CHANGES = frozenset[Question]()
_LIFTS = frozenset[Question](("ignored effects", "is additional"))
_SPECIAL_RULES = {"special attack": "special-attacks", "ranged attack": "ranged-attacks"}


def attack_refusal(player: PlayerContext, action: Attack) -> Refusal | None:
    chosen = attacking_face(player, action)
    return chosen if isinstance(chosen, Refusal) else None


def attacking_face(player: PlayerContext, action: Attack) -> Face | Refusal:
    ref, joint = held(player, action.card, action.exerted), joint_text(player, action.with_cards)
    if refusal := opportunity_refusal(player):
        card = player.state.cards[ref] if ref else None
        additional = card and any(may_be_additional(player, card, face, joint) for face in card.attacks)
        if not additional or opportunity_refusal(player, additional=True):
            return refusal
    if ref is None:
        return not_held(action.card, "attack-phase", action.exerted)
    card = player.state.cards[ref]
    if card.gridless:
        return no_grid(card)
    if not (faces := _faces_meant(card, action)):
        return Refusal("attack-phase", f"{card.name} is not {'that kind of' if card.attacks else 'an'} attack.")
    if action.as_if and (refusal := as_if_refusal(player, action.exerted)):
        return refusal
    closed, refusals = closed_squares(player), []
    for face in faces:
        refusal = (
            card_refusal(player, ref, face, action.exerted, action.as_if, closed, joint)
            or conjunction_refusal(player, action.with_cards, "attack", action.exerted)
            or _manner_refusal(player, ref, face, action)
        )
        if refusal is None:
            return face
        refusals.append(refusal)
    return refusals[0]


def allowed_face(player: PlayerContext, card: Card, action: Attack) -> Face:
    """The face of an attack that has passed its check. Only a choice among several needs the check again."""
    faces = _faces_meant(card, action)
    face = faces[0] if len(faces) == 1 else attacking_face(player, action)
    assert isinstance(face, Face)
    return face


def _faces_meant(card: Card, action: Attack) -> tuple[Face, ...]:
    faces = card.attacks[action.face - 1 : action.face] if action.face else card.attacks
    return tuple(face for face in faces if face.grid == action.square) if action.square else faces


def attack_options(player: PlayerContext, hand: list[Ref], exerted_cards: list[Ref] | None = None) -> list[Attack]:
    none_left = opportunity_refusal(player) is not None
    if none_left and not brings_an_opportunity(player, hand + (exerted_cards or [])):
        return []
    exerted, rules, seat = exerted_cards is not None, player.state.rules, player.seat
    closed, may_hide, must_hide = closed_squares(player), not _hiding_refusal(player), bool(player.found("must hide"))
    # What does not depend on the card is asked once, and each card then goes through the rest of the same checks.
    ways = ((False, 0), (True, 0), (False, ASK)) if "primal" in rules.options else ((False, 0), (True, 0))
    boosts = [
        (power, primal, names)
        for names in conjunctions(player, hand, "attack")
        if not conjunction_refusal(player, names, "attack", exerted)
        for power, primal in ways
        if not _boost_refusal(player, power, primal, names)
    ]
    # Where a card in conjunction can lift a refusal, or there is no opportunity, each way needs the whole check.
    lifts = _may_lift(player, {name for _, _, names in boosts for name in names})
    each_way = none_left or lifts
    sources = (False,) if as_if_refusal(player, exerted) else (False, True)
    options = []
    for ref in hand if exerted_cards is None else exerted_cards:
        card = player.state.cards[ref]
        if not card.attacks:
            continue
        for number, face in enumerate(card.attacks, 1 if len(card.attacks) > 1 else 0):
            number, square = (0, face.grid) if "any-square" in card.traits else (number, 0)
            for as_if in sources:
                if not lifts and card_refusal(player, ref, face, exerted, as_if, closed):
                    continue
                hiding = (False, True) if may_hide and can_hide(card, face) else (False,)
                martial = "martial" in rules.options and not _martial_refusal(player, card)
                for power, primal, names in boosts:
                    for hidden in hiding:
                        action = Attack(
                            seat, card.name, exerted, number, hidden, power, primal, False, as_if, names, square
                        )
                        hidden_anyway = must_hide and not hidden and is_hidden(player, card, face, action)
                        if hidden_anyway or _fit_refusal(player, ref, face, action):
                            continue
                        if not (each_way and attack_refusal(player, action)):
                            options += [action, replace(action, martial=True)] if martial else [action]
    return options


def card_refusal(
    player: PlayerContext,
    ref: Ref,
    face: Face,
    exerted: bool,
    as_if: bool,
    closed: list[tuple[Grid, str, str]],
    joint: tuple[Effect, ...] = (),
) -> Refusal | None:
    """Whether this attack could be played plainly from that source, with that text from other cards."""
    card, source = player.state.cards[ref], "exertion" if exerted or as_if else "hand"
    if (exerted or as_if) and face.kind in _SPECIAL_RULES:
        return Refusal(_SPECIAL_RULES[face.kind], f"A {face.kind.title()} cannot be played from an Exertion.")
    if player.lasting:
        refusal = kind_refusal(player, card, face, source)
        if refusal and not may_be_additional(player, card, face, joint):
            return refusal
        refusal = player.restriction(FACE_TAGS[face.kind], source, card, joint)
        if refusal := refusal or most_attacks_refusal(player, card, joint):
            return refusal
    return (
        weapon_refusal(player, card, face, joint)
        or squares_refusal(closed, face.grid)
        or needs_refusal(player, card)
        or (None if joint else cost_refusal(player, ref, face, exerted, as_if))
    )


def can_hide(card: Card, face: Face) -> bool:
    return face.kind == "attack" and "added squares" not in card.changes and "any-square" not in card.traits


def is_hidden(player: PlayerContext, card: Card, face: Face, action: Attack) -> bool:
    if action.hidden or not player.found("must hide"):
        return action.hidden
    widened = any("added squares" in other.changes for other in partners(player, action.with_cards))
    return can_hide(card, face) and not widened and not _hiding_refusal(player)


def _hiding_refusal(player: PlayerContext) -> Refusal | None:
    if not ((player.turn.may_hide and not player.own.chain) or player.found("may hide")):
        foe = PlayerContext(player.state, OTHER[player.seat])
        if not player.own.chain and has_power_blow(foe.own.chain) and (safe := foe.permission("safe-power-blow")):
            return Refusal("hidden-attacks", f"Your opponent's Power Blows earn you no Hidden Attack{because(safe)}.")
        reason = "Only your first attack after the opponent's Power Blow may be Hidden, unless a card allows it."
        return Refusal("hidden-attacks", reason)
    return player.prevention("hiding")


def _power_refusal(player: PlayerContext) -> Refusal | None:
    return None if player.may("free-power-blow") else exertion_refusal(player)


def _manner_refusal(player: PlayerContext, ref: Ref, face: Face, action: Attack) -> Refusal | None:
    card = player.state.cards[ref]
    if action.hidden:
        if not can_hide(card, face):
            return Refusal(_SPECIAL_RULES.get(face.kind, "hidden-attacks"), f"{card.name} cannot be Hidden.")
        if refusal := _hiding_refusal(player):
            return refusal
    if action.martial and (refusal := _martial_refusal(player, card)):
        return refusal
    return _fit_refusal(player, ref, face, action) or _boost_refusal(
        player, action.power, action.primal, action.with_cards
    )


def _martial_refusal(player: PlayerContext, card: Card) -> Refusal | None:
    if refusal := option_refusal(player, "martial", "master-martial-attacks"):
        return refusal
    if "basic" not in card.traits:
        return Refusal("master-martial-attacks", "Only a Basic Attack can be a Martial Attack.")
    return None


def _fit_refusal(player: PlayerContext, ref: Ref, face: Face, action: Attack) -> Refusal | None:
    """Whether this card takes that Power Blow, or those cards in conjunction."""
    card, changed = player.state.cards[ref], _NO_CHANGES
    if action.with_cards:
        if refusal := pairing_refusal(player, card, face, action.with_cards):
            return refusal
        changed = _changes(player, action.with_cards)
    if action.with_cards or ((action.power or action.primal) and player.has("extra costs")):
        own = bool(action.primal) or (action.power and not player.may("free-power-blow"))
        if refusal := cost_refusal(player, ref, face, action.exerted, action.as_if, action.with_cards, own):
            return refusal
    widened = "added squares" in changed or "added squares" in card.changes
    if widened and (refusal := _added_squares_refusal(player, card, action)):
        return refusal
    unfit = face.power is None or not face.grid & grid.UPPER or "martial-arts" in card.traits
    if unfit and "is a head shot" in changed:
        return Refusal("head-shot", "A Head Shot needs an upper attack, with a weapon, that can be a Power Blow.")
    exerts = action.power or action.primal
    if (
        face.power is None
        and (exerts or "is a power blow" in changed)
        and not _gains_power(player, card, face, changed)
    ):
        rule = "dirty-tricks" if "dirty-trick" in card.traits else _SPECIAL_RULES.get(face.kind, "power-blow")
        return Refusal(rule, f"{card.name} cannot be a Power Blow{', nor a Primal Attack' if action.primal else ''}.")
    return _twice_over(action.primal) if exerts and "is a power blow" in card.changes else None


def _may_lift(player: PlayerContext, names: set[str]) -> bool:
    return bool(names) and not _LIFTS.isdisjoint(_changes(player, tuple(names)))


def _gains_power(player: PlayerContext, card: Card, face: Face, changed: frozenset[Question]) -> bool:
    """Whether some text lets an attack be a Power Blow that otherwise could not."""
    granted = player.found("base power blow damage")
    return "base power blow damage" in changed | card.changes or any(
        player.covers(clause.effect.only, FACE_TAGS[face.kind], card) for clause in granted
    )


def _changes(player: PlayerContext, names: tuple[str, ...]) -> frozenset[Question]:
    return _NO_CHANGES.union(*[card.changes for card in partners(player, names)])


def _twice_over(primal: int) -> Refusal:
    if primal:
        return Refusal("master-primal-attacks", "A Primal Attack is made instead of a Power Blow, not as well.")
    return Refusal("power-blow", "A card already makes that attack a Power Blow, with no Exertion.")


def _added_squares_refusal(player: PlayerContext, card: Card, action: Attack) -> Refusal | None:
    text = (effect for played in (card, *partners(player, action.with_cards)) for effect in played.own_text)
    for effect in text:
        if changes(effect, "added squares"):
            if action.hidden:
                return Refusal("adding-grids", "An attack with an added square cannot be Hidden.")
            if refusal := squares_refusal(closed_squares(player), effect.squares):
                return refusal
    return None


def _boost_refusal(player: PlayerContext, power: bool, primal: int, names: tuple[str, ...]) -> Refusal | None:
    """Whether the player may make a Power Blow or a Primal Attack in that way, with whichever attack."""
    ways = power + bool(primal) + bool(names and "is a power blow" in _changes(player, names))
    if not ways:
        return None
    if primal and (refusal := option_refusal(player, "primal", "master-primal-attacks")):
        return refusal
    if ways > 1:
        return _twice_over(primal)
    made = has_power_blow(player.own.chain)
    if made and not player.may("many-power-blows"):
        return Refusal("golden-rules", "You may make only one Power Blow a turn.")
    if refusal := player.prevention("power-blow"):
        return refusal
    if primal:
        searching = player.state.choice is not None and player.state.choice.many
        return Refusal("master-tests", "Finish your Exertion first.") if searching else exertion_refusal(player)
    return _power_refusal(player) if power else None
