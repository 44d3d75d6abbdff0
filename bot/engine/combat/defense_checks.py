"""Which defenses may be played. Against a Hidden Attack no check looks at the attack, so no answer gives it away."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.actions import ASK, Carry, Defend, Refusal, Reveal, Take
from bot.engine.mechanics.attribute_test import option_refusal
from bot.engine.mechanics.conjunction import conjunction_refusal, conjunctions, joint_text, pairing_refusal
from bot.engine.mechanics.costs import cost_refusal
from bot.engine.mechanics.exertion import as_if_refusal, exertion_refusal
from bot.engine.mechanics.guards import guard_up
from bot.engine.mechanics.hand import held, no_grid, not_held
from bot.engine.mechanics.limits import needs_refusal, weapon_refusal
from bot.engine.mechanics.marks import is_power_blow, marked, open_marks
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.model import grid
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import Effect
from bot.engine.model.kinds import FACE_TAGS, a_card
from bot.engine.model.lasting import changes
from bot.engine.model.state import OTHER, Clause, Defense, Ref, Strike, owner_of
from bot.engine.model.wording import because

_AFTER_A_GUESS = (
    "Your defense against the Hidden Attack was improper, so you may only Exert for a defense or take the hit."
)


def nothing_pending(player: PlayerContext, _: Take | None = None) -> Refusal | None:
    return None if player.pending else Refusal("defense-phase", "No attack is pending against you.")


def improper_lock(player: PlayerContext) -> Refusal | None:
    return Refusal("hidden-attacks", _AFTER_A_GUESS) if player.pending and player.pending[0].guess else None


def sees(player: PlayerContext, strike: Strike) -> bool:
    """Leave to look cannot be taken back, so it must not rest on something that the opponent may yet refuse."""
    if not strike.hidden or not _may_look(player):
        return not strike.hidden
    earlier = (record.before for record in player.state.unconfirmed if record.by == player.seat)
    return all(_may_look(PlayerContext(replace(state, cards=player.state.cards), player.seat)) for state in earlier)


def _may_look(player: PlayerContext) -> bool:
    return player.may("see-hidden") and not player.prevention("see-hidden")


def reveal_refusal(player: PlayerContext, _: Reveal | None = None) -> Refusal | None:
    if refusal := nothing_pending(player):
        return refusal
    return None if player.pending[0].hidden else Refusal("hidden-attacks", "The next Pending Attack is not Hidden.")


def failure(player: PlayerContext, strike: Strike, card: Card, face: Face, text: tuple[Effect, ...]) -> Refusal | None:
    """Why that defense does not stop that attack."""
    attack, dodge = player.state.cards[strike.ref], face.kind == "dodge"
    overrides = player.may("defend-anything") or any(effect.what == "defend-anything" for effect in text)
    if not dodge and strike.face.kind == "ranged attack":
        return Refusal("ranged-attacks", "A Ranged Attack cannot be blocked.")
    if not dodge and "dirty-trick" in attack.traits and not overrides:
        return Refusal("dirty-tricks", "A Dirty Trick cannot be blocked.")
    if strike.marks and not overrides and (marks := marked(strike, "is undodgeable" if dodge else "is unblockable")):
        reason = f"This attack cannot be {'dodged' if dodge else 'blocked'}, from any source{because(marks[0])}."
        return Refusal("cannot-be-blocked-or-dodged", reason)
    if strike.martial and not dodge and "basic" not in card.traits:
        return Refusal("master-martial-attacks", "Only a dodge or a Basic Block stops a Martial Attack.")
    for effect in text:
        if changes(effect, "attacks missed") and effect.what in FACE_TAGS[strike.face.kind]:
            rule = "ranged-attacks" if effect.what == "ranged" else "defense-phase"
            return Refusal(rule, f"{card.name} does not defend {a_card(effect.what)}.")
    if uncovered := strike.face.grid & ~face.grid:
        return Refusal("defense-phase", f"{card.name} does not cover {grid.names(uncovered)}.")
    return None


def unstoppable(player: PlayerContext) -> bool:
    """Whether the next Pending Attack is face up, and no block or dodge of the player's could stop it."""
    strike, cards = player.pending[0], player.state.cards
    if strike.hidden or not marked(strike, "is undodgeable") or player.may("defend-anything"):
        return False
    unblockable = marked(strike, "is unblockable") or "dirty-trick" in cards[strike.ref].traits
    own_text = (effect for ref, card in cards.items() if owner_of(ref) == player.seat for effect in card.own_text)
    lifted = any(effect.what == "defend-anything" for effect in own_text)
    return bool(unblockable or strike.face.kind == "ranged attack") and not lifted


def misfit(player: PlayerContext, strike: Strike, defense: Defense) -> Refusal | None:
    """Why a defense that is in play does not stop that attack."""
    card = player.state.cards[defense.ref]
    return failure(player, strike, card, defense.face, defense.text) or _marks_refusal(player, strike, defense)


def _marks_refusal(player: PlayerContext, strike: Strike, defense: Defense) -> Refusal | None:
    if not (strike.marks or player.has("defenses that do not carry")):
        return None
    card, tags = player.state.cards[defense.ref], FACE_TAGS[defense.face.kind]
    if defense.from_hand and not defense.successful:
        return _exertion_only(player, strike, card, defense.face, defense.text)
    for cause in _against_carrying(player, strike, defense):
        if not player.ignores("single-defense", cause, card, tags, defense.text):
            if changes(cause.effect, "needs its own dodge"):
                return Refusal("dodges", f"One dodge cannot avoid several of these attacks{because(cause)}.")
            return Refusal("defense-phase", f"{card.name} cannot stop several of these attacks{because(cause)}.")
    return None


def _against_carrying(player: PlayerContext, strike: Strike, defense: Defense) -> Iterator[Clause]:
    chain = player.state.player(OTHER[player.seat]).chain
    stopped = [other for other in chain if other.defense and other.defense.piece == defense.piece]
    for mark in open_marks(player.state, strike):
        dodged = changes(mark.effect, "needs its own dodge") and defense.face.kind == "dodge" and defense.successful
        own = changes(mark.effect, "needs its own defense")
        # A mark for attacks of one kind lets the defense stop one of them, whatever else it has stopped.
        if dodged or (own and any(not mark.effect.only or marked(o, "needs its own defense") for o in stopped)):
            yield mark
    for clause in player.found("defenses that do not carry") if stopped else ():
        if player.covers(clause.effect.what, FACE_TAGS[defense.face.kind], player.state.cards[defense.ref]):
            yield clause


def _exertion_only(
    player: PlayerContext, strike: Strike, card: Card, face: Face, text: tuple[Effect, ...]
) -> Refusal | None:
    for mark in open_marks(player.state, strike):
        if changes(mark.effect, "needs an exertion"):
            if player.ignores("restriction", mark, card, FACE_TAGS[face.kind], text):
                continue
            reason = f"A new defense against this attack must come from an Exertion{because(mark)}."
            return Refusal("prevention-vs-restriction", reason)
    return None


def is_blank(player: PlayerContext, card: Card, face: Face) -> bool:
    """Whether its text is nullified as it is played."""
    causes = player.found("defenses without text") if card.text else ()
    return any(player.covers(cause.effect.what, FACE_TAGS[face.kind], card) for cause in causes)


def defense_text(player: PlayerContext, card: Card, face: Face, names: tuple[str, ...]) -> tuple[Effect, ...]:
    own = () if not card.own_text or is_blank(player, card, face) else card.own_text
    return own + joint_text(player, names) if names else own


def free_power_block(player: PlayerContext, text: tuple[Effect, ...], in_play: Defense | None = None) -> bool:
    """Whether a block is a Power Block with no Exertion: the one `in_play`, or else one that is played now."""
    as_played = in_play.free_power if in_play else player.may("played-power-block")
    return as_played or player.may("free-power-block") or _makes_power_block(text)


def _makes_power_block(text: tuple[Effect, ...]) -> bool:
    return any(changes(effect, "is a power block") for effect in text)


def defend_refusal(player: PlayerContext, action: Defend) -> Refusal | None:
    chosen = defending_face(player, action)
    return chosen if isinstance(chosen, Refusal) else None


def defending_face(player: PlayerContext, action: Defend) -> Face | Refusal:
    if (
        refusal := nothing_pending(player)
        or player.phases_over()
        or _source_refusal(player, action.exerted, action.as_if)
    ):
        return refusal
    ref = held(player, action.card, action.exerted)
    if ref is None:
        return not_held(action.card, "defense-phase", action.exerted)
    card = player.state.cards[ref]
    if card.gridless:
        return no_grid(card)
    faces = card.defenses[action.face - 1 : action.face] if action.face else card.defenses
    if action.square:
        faces = tuple(face for face in faces if face.grid == action.square)
    if not faces:
        return Refusal("defense-phase", f"{card.name} is not {'that kind of' if card.defenses else 'a'} defense.")
    if refusal := _guard_in_the_way(player) or conjunction_refusal(
        player, action.with_cards, "defense", action.exerted
    ):
        return refusal
    refusals = []
    for face in faces:
        refusal = (
            card_refusal(player, ref, face, action.exerted, action.as_if, action.with_cards)
            or _boost_refusal(
                player, face, defense_text(player, card, face, action.with_cards), action.power, action.primal
            )
            or _exertions_refusal(player, ref, face, action)
        )
        if refusal is None:
            return face
        refusals.append(refusal)
    return refusals[0]


def defend_options(player: PlayerContext, hand: list[Ref], exerted_cards: list[Ref] | None = None) -> Iterator[Defend]:
    exerted = exerted_cards is not None
    if nothing_pending(player) or player.phases_over() or _guard_in_the_way(player):
        return
    sources = [as_if for as_if in (False, True) if not _source_refusal(player, exerted, as_if)]
    combos = [
        c for c in conjunctions(player, hand, "defense") if not conjunction_refusal(player, c, "defense", exerted)
    ]
    to_cover = player.pending[0].face.grid if sees(player, player.pending[0]) else 0
    for ref in hand if exerted_cards is None else exerted_cards:
        card = player.state.cards[ref]
        if not card.defenses:
            continue
        for number, face in enumerate(card.defenses, 1 if len(card.defenses) > 1 else 0):
            if to_cover & ~face.grid:
                continue
            number, square = (0, face.grid) if "any-square" in card.traits else (number, 0)
            for as_if in sources:
                for names in combos:
                    if not card_refusal(player, ref, face, exerted, as_if, names):
                        for power, primal in _boosts(player, face, defense_text(player, card, face, names)):
                            action = Defend(
                                player.seat, card.name, exerted, number, power, primal, as_if, names, square
                            )
                            if not _exertions_refusal(player, ref, face, action):
                                yield action


def _exertions_refusal(player: PlayerContext, ref: Ref, face: Face, action: Defend) -> Refusal | None:
    """A Power Block and a cost cannot share one Hard Exertion."""
    if not (action.power or action.primal):
        return None
    return cost_refusal(player, ref, face, action.exerted, action.as_if, action.with_cards, exerts=True)


def card_refusal(
    player: PlayerContext, ref: Ref, face: Face, exerted: bool, as_if: bool, names: tuple[str, ...]
) -> Refusal | None:
    card, strike = player.state.cards[ref], player.pending[0]
    if strike.retry and not (exerted or as_if or ref in strike.retry):
        reason = "You have seen the Hidden Attack, so from your hand only the card that you had played can answer it."
        return Refusal("hidden-attacks", reason)
    text = defense_text(player, card, face, names)
    if strike.marks and not (exerted or as_if) and (refusal := _exertion_only(player, strike, card, face, text)):
        return refusal
    refusal = player.restriction(FACE_TAGS[face.kind], "exertion" if exerted or as_if else "hand", card, text)
    if refusal := refusal or weapon_refusal(player, card, face, text):
        return refusal
    if sees(player, strike) and (refusal := failure(player, strike, card, face, text)):
        if len(card.faces) > 1 and refusal.rule == "defense-phase":
            return Refusal("hybrid-gridded-cards", f"As a {face.kind}, {refusal.reason}")
        return refusal
    if names and _makes_power_block(text) and (refusal := _power_block_refusal(strike, face)):
        return refusal
    if names and (refusal := pairing_refusal(player, card, face, names)):
        return refusal
    return needs_refusal(player, card) or cost_refusal(player, ref, face, exerted, as_if, names)


def carried(player: PlayerContext) -> Defense | None:
    """The defense that can go on defending: the Guard that is up, or the last one if it succeeded."""
    last, guard = player.turn.last_defense, guard_up(player)
    if guard:
        met = last if last and last.piece == guard.piece else guard
        return with_partners(player, replace(guard, power=met.power, free_power=met.free_power))
    if last and player.state.piece(last.piece) and (last.successful or last == player.pending[0].guess):
        return with_partners(player, last)
    return None


def with_partners(player: PlayerContext, defense: Defense) -> Defense:
    """The defense with the text of the cards in play that were played for it."""
    pieces = (piece for piece in player.own.in_play if piece.partner == defense.piece and not piece.nullified)
    more = tuple(e for piece in pieces for e in player.state.cards[piece.ref].own_text if e not in defense.text)
    return replace(defense, text=defense.text + more) if more else defense


def carry_refusal(player: PlayerContext, action: Carry) -> Refusal | None:
    if refusal := nothing_pending(player):
        return refusal
    strike, defense = player.pending[0], carried(player)
    if defense is None:
        return improper_lock(player) or Refusal(
            "defense-phase", "You have no Guard up and no successful defense in play."
        )
    refusal = misfit(player, strike, defense) if sees(player, strike) else _marks_refusal(player, strike, defense)
    if refusal := refusal or weapon_refusal(player, player.state.cards[defense.ref], defense.face, defense.text):
        # An improper guess stands if an effect has since changed the attack so that it fits.
        return improper_lock(player) or refusal
    if action.power and defense.power:
        return Refusal("power-block", "That block is already a Power Block.")
    return _boost_refusal(player, defense.face, defense.text, action.power, action.primal, defense)


def takes_a_power_block(player: PlayerContext) -> Defense | None:
    """The block in play, if it can meet the next attack and that is a Power Blow which it would not Power Block."""
    if carry_refusal(player, Carry(player.seat)) or (defense := carried(player)) is None:
        return None
    needless = defense.power or free_power_block(player, defense.text, defense)
    return None if needless or _power_block_refusal(player.pending[0], defense.face) else defense


def carry_options(player: PlayerContext) -> list[Carry]:
    if not player.pending or carried(player) is None:
        return []
    ways = (Carry(player.seat), Carry(player.seat, power=True), Carry(player.seat, primal=ASK))
    return [action for action in ways if not carry_refusal(player, action)]


def _guard_in_the_way(player: PlayerContext) -> Refusal | None:
    return Refusal("guards", "Drop your Guard before you play a new defense.") if guard_up(player) else None


def _source_refusal(player: PlayerContext, exerted: bool, as_if: bool) -> Refusal | None:
    if as_if:
        return as_if_refusal(player, exerted)
    if exerted:
        return None
    strike = player.pending[0]
    if strike.hand_closed and not strike.retry:
        return improper_lock(player) or Refusal(
            "hidden-attacks", "You have seen the Hidden Attack, so your hand cannot answer it."
        )
    return None


def _power_block_refusal(strike: Strike, face: Face) -> Refusal | None:
    if face.kind == "dodge" or not is_power_blow(strike):
        return Refusal("power-block", "Only a block against a Power Blow can be a Power Block.")
    return None


def _boosts(player: PlayerContext, face: Face, text: tuple[Effect, ...]) -> list[tuple[bool, int]]:
    if not is_power_blow(player.pending[0]) and player.pending[0].primal is None:
        return [(False, 0)]
    return [way for way in ((False, 0), (True, 0), (False, ASK)) if not _boost_refusal(player, face, text, *way)]


def _boost_refusal(
    player: PlayerContext,
    face: Face,
    text: tuple[Effect, ...],
    power: bool,
    primal: int,
    in_play: Defense | None = None,
) -> Refusal | None:
    strike = player.pending[0]
    if power:
        if refusal := _power_block_refusal(strike, face):
            return refusal
        if free_power_block(player, text, in_play):
            return Refusal("power-block", "That block is already a Power Block, with no Exertion.")
    if primal:
        if refusal := option_refusal(player, "primal", "master-primal-blocks"):
            return refusal
        if face.kind == "dodge" or strike.primal is None or power:
            return Refusal("master-primal-blocks", "Only a block against a Primal Attack can be a Primal Block.")
    return exertion_refusal(player) if power or primal else None
