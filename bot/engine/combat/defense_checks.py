"""Which defenses may be played. Against a Hidden Attack no check looks at the attack, so no answer gives it away."""

from collections.abc import Iterator

from bot.engine.actions import ASK, Carry, Defend, Refusal, Reveal, Take
from bot.engine.mechanics.attribute_test import option_refusal
from bot.engine.mechanics.damage import is_power_blow, marked, open_marks
from bot.engine.mechanics.exertion import as_if_refusal, exertion_refusal
from bot.engine.mechanics.guards import guard_up
from bot.engine.mechanics.player_context import PlayerContext, because
from bot.engine.mechanics.playing import (
    conjunction_refusal,
    conjunctions,
    cost_refusal,
    held,
    needs_refusal,
    not_held,
    partners,
    weapon_refusal,
)
from bot.engine.model import grid
from bot.engine.model.cards import FACE_TAGS, Card, Face
from bot.engine.model.effect import Effect
from bot.engine.model.state import Defense, Ref, Strike
from bot.engine.text.wording import a_card

_AFTER_A_GUESS = (
    "Your defense against the Hidden Attack was improper, so you may only Exert for a defense or take the hit."
)


def nothing_pending(now: PlayerContext, _: Take | None = None) -> Refusal | None:
    return None if now.pending else Refusal("defense-phase", "No attack is pending against you.")


def improper_lock(now: PlayerContext) -> Refusal | None:
    return Refusal("hidden-attacks", _AFTER_A_GUESS) if now.pending and now.pending[0].guess else None


def sees(now: PlayerContext, strike: Strike) -> bool:
    return not strike.hidden or bool(now.has("allow", "see-hidden") and not now.prevention("see-hidden"))


def reveal_refusal(now: PlayerContext, _: Reveal | None = None) -> Refusal | None:
    if refusal := nothing_pending(now):
        return refusal
    return None if now.pending[0].hidden else Refusal("hidden-attacks", "The next Pending Attack is not Hidden.")


def failure(now: PlayerContext, strike: Strike, card: Card, face: Face, text: tuple[Effect, ...]) -> Refusal | None:
    """Why that defense does not stop that attack."""
    attack, dodge = now.state.cards[strike.ref], face.kind == "dodge"
    overrides = now.has("allow", "defend-anything") or any(effect.what == "defend-anything" for effect in text)
    if not dodge and strike.face.kind == "ranged attack":
        return Refusal("ranged-attacks", "A Ranged Attack cannot be blocked.")
    if not dodge and "dirty-trick" in attack.traits and not overrides:
        return Refusal("dirty-tricks", "A Dirty Trick cannot be blocked.")
    if strike.marks and not overrides and (marks := marked(strike, "undodgeable" if dodge else "unblockable")):
        reason = f"This attack cannot be {'dodged' if dodge else 'blocked'}, from any source{because(marks[0])}."
        return Refusal("cannot-be-blocked-or-dodged", reason)
    if strike.martial and not dodge and "basic" not in card.traits:
        return Refusal("master-martial-attacks", "Only a dodge or a Basic Block stops a Martial Attack.")
    for effect in text:
        if effect.verb == "misses" and effect.what in FACE_TAGS[strike.face.kind]:
            rule = "ranged-attacks" if effect.what == "ranged" else "defense-phase"
            return Refusal(rule, f"{card.name} does not defend {a_card(effect.what)}.")
    if uncovered := strike.face.grid & ~face.grid:
        return Refusal("defense-phase", f"{card.name} does not cover {grid.names(uncovered)}.")
    return None


def misfit(now: PlayerContext, strike: Strike, defense: Defense) -> Refusal | None:
    """Why a defense that is in play does not stop that attack."""
    card = now.state.cards[defense.ref]
    return failure(now, strike, card, defense.face, defense.text) or _marks_refusal(now, strike, defense)


def _marks_refusal(now: PlayerContext, strike: Strike, defense: Defense) -> Refusal | None:
    if not defense.successful:
        return _exertion_only(now, strike) if defense.from_hand else None
    for mark in open_marks(now.state, strike):
        if mark.effect.verb == "single-dodge" and defense.face.kind == "dodge":
            return Refusal("dodges", f"One dodge cannot avoid several of these attacks{because(mark)}.")
    return None


def _exertion_only(now: PlayerContext, strike: Strike) -> Refusal | None:
    for mark in open_marks(now.state, strike):
        if mark.effect.verb == "exert-only" and not now.has("ignore", "restriction"):
            reason = f"A new defense against this attack must come from an Exertion{because(mark)}."
            return Refusal("prevention-vs-restriction", reason)
    return None


def defense_text(now: PlayerContext, card: Card, names: tuple[str, ...]) -> tuple[Effect, ...]:
    if not names:
        return card.own_text
    return card.own_text + tuple(effect for other in partners(now, names) for effect in other.own_text)


def free_power_block(now: PlayerContext, text: tuple[Effect, ...]) -> bool:
    return bool(now.has("allow", "free-power-block")) or any(effect.verb == "power-block" for effect in text)


def defend_refusal(now: PlayerContext, action: Defend) -> Refusal | None:
    chosen = defending_face(now, action)
    return chosen if isinstance(chosen, Refusal) else None


def defending_face(now: PlayerContext, action: Defend) -> Face | Refusal:
    if refusal := nothing_pending(now) or _source_refusal(now, action.exerted, action.as_if):
        return refusal
    ref = held(now, action.card, action.exerted)
    if ref is None:
        return not_held(action.card, "defense-phase", action.exerted)
    card = now.state.cards[ref]
    faces = card.defenses[action.face - 1 : action.face] if action.face else card.defenses
    if not faces:
        return Refusal("defense-phase", f"{card.name} is not {'that kind of' if card.defenses else 'a'} defense.")
    if refusal := _guard_in_the_way(now) or conjunction_refusal(now, action.with_cards, "defense", action.exerted):
        return refusal
    refusals = []
    for face in faces:
        refusal = card_refusal(now, ref, face, action.exerted, action.as_if, action.with_cards) or _boost_refusal(
            now, face, defense_text(now, card, action.with_cards), action.power, action.primal
        )
        if refusal is None:
            return face
        refusals.append(refusal)
    return refusals[0]


def defend_options(now: PlayerContext, hand: list[Ref], exerted_cards: list[Ref] | None = None) -> Iterator[Defend]:
    exerted = exerted_cards is not None
    if nothing_pending(now) or _guard_in_the_way(now):
        return
    sources = [as_if for as_if in (False, True) if not _source_refusal(now, exerted, as_if)]
    combos = [c for c in conjunctions(now, hand, "defense") if not conjunction_refusal(now, c, "defense", exerted)]
    to_cover = now.pending[0].face.grid if sees(now, now.pending[0]) else 0
    for ref in hand if exerted_cards is None else exerted_cards:
        card = now.state.cards[ref]
        if not card.defenses:
            continue
        for number, face in enumerate(card.defenses, 1 if len(card.defenses) > 1 else 0):
            if to_cover & ~face.grid:
                continue
            for as_if in sources:
                for names in combos:
                    if not card_refusal(now, ref, face, exerted, as_if, names):
                        for power, primal in _boosts(now, face, defense_text(now, card, names)):
                            yield Defend(now.seat, card.name, exerted, number, power, primal, as_if, names)


def card_refusal(
    now: PlayerContext, ref: Ref, face: Face, exerted: bool, as_if: bool, names: tuple[str, ...]
) -> Refusal | None:
    card, strike = now.state.cards[ref], now.pending[0]
    refusal = now.restriction(FACE_TAGS[face.kind], "exertion" if exerted or as_if else "hand", card)
    if refusal := refusal or weapon_refusal(now, card, face):
        return refusal
    text = defense_text(now, card, names)
    if sees(now, strike) and (refusal := failure(now, strike, card, face, text)):
        if len(card.faces) > 1 and refusal.rule == "defense-phase":
            return Refusal("hybrid-gridded-cards", f"As a {face.kind}, {refusal.reason}")
        return refusal
    if names and any(e.verb == "power-block" for e in text) and (refusal := _power_block_refusal(strike, face)):
        return refusal
    return needs_refusal(now, card) or cost_refusal(now, ref, face, exerted, as_if, names)


def carried(now: PlayerContext) -> Defense | None:
    """The defense that can go on defending: the Guard that is up, or the last one if it succeeded."""
    last, guard = now.turn.last_defense, guard_up(now)
    if guard:
        return Defense(
            guard.piece, guard.ref, guard.face, guard.text, bool(last and last.piece == guard.piece and last.power)
        )
    if last and now.state.piece(last.piece) and (last.successful or last == now.pending[0].guess):
        return last
    return None


def carry_refusal(now: PlayerContext, action: Carry) -> Refusal | None:
    if refusal := nothing_pending(now):
        return refusal
    strike, defense = now.pending[0], carried(now)
    if defense is None:
        return improper_lock(now) or Refusal("defense-phase", "You have no Guard up and no successful defense in play.")
    refusal = misfit(now, strike, defense) if sees(now, strike) else _marks_refusal(now, strike, defense)
    if refusal := refusal or weapon_refusal(now, now.state.cards[defense.ref], defense.face):
        # An improper guess stands if an effect has since changed the attack so that it fits.
        return improper_lock(now) or refusal
    if action.power and defense.power:
        return Refusal("power-block", "That block is already a Power Block.")
    return _boost_refusal(now, defense.face, defense.text, action.power, action.primal)


def carry_options(now: PlayerContext) -> list[Carry]:
    if not now.pending or carried(now) is None:
        return []
    ways = (Carry(now.seat), Carry(now.seat, power=True), Carry(now.seat, primal=ASK))
    return [action for action in ways if not carry_refusal(now, action)]


def _guard_in_the_way(now: PlayerContext) -> Refusal | None:
    return Refusal("guards", "Drop your Guard before you play a new defense.") if guard_up(now) else None


def _source_refusal(now: PlayerContext, exerted: bool, as_if: bool) -> Refusal | None:
    if as_if:
        return as_if_refusal(now, exerted)
    if exerted:
        return None
    strike = now.pending[0]
    if strike.hand_closed:
        return improper_lock(now) or Refusal(
            "hidden-attacks", "You have seen the Hidden Attack, so your hand cannot answer it."
        )
    return _exertion_only(now, strike)


def _power_block_refusal(strike: Strike, face: Face) -> Refusal | None:
    if face.kind == "dodge" or not is_power_blow(strike):
        return Refusal("power-block", "Only a block against a Power Blow can be a Power Block.")
    return None


def _boosts(now: PlayerContext, face: Face, text: tuple[Effect, ...]) -> list[tuple[bool, int]]:
    if not is_power_blow(now.pending[0]) and now.pending[0].primal is None:
        return [(False, 0)]
    return [way for way in ((False, 0), (True, 0), (False, ASK)) if not _boost_refusal(now, face, text, *way)]


def _boost_refusal(
    now: PlayerContext, face: Face, text: tuple[Effect, ...], power: bool, primal: int
) -> Refusal | None:
    strike = now.pending[0]
    if power:
        if refusal := _power_block_refusal(strike, face):
            return refusal
        if free_power_block(now, text):
            return Refusal("power-block", "That block is already a Power Block, with no Exertion.")
    if primal:
        if refusal := option_refusal(now, "primal", "master-primal-blocks"):
            return refusal
        if face.kind == "dodge" or strike.primal is None or power:
            return Refusal("master-primal-blocks", "Only a block against a Primal Attack can be a Primal Block.")
    return exertion_refusal(now) if power or primal else None
