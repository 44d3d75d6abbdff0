"""What can keep a card from being played, whatever the phase: its needs, its Persona, its weapon and its hands."""

from bot.engine.actions import Refusal
from bot.engine.mechanics.conditions import describe_condition, holds, played_this_turn
from bot.engine.mechanics.player_context import PlayerContext
from bot.engine.mechanics.weapons import MOST_HANDS, hands_used, needs_weapon, wields
from bot.engine.model.cards import Card, Face
from bot.engine.model.effect import Effect
from bot.engine.model.kinds import FACE_TAGS, SPECIALS, a_card
from bot.engine.model.state import Clause
from bot.engine.model.wording import because
from bot.text import counted, fold
from bot.vocabulary import FACTIONS

_WEAPONS = "weapons-and-hand-icons"


def needs_refusal(player: PlayerContext, card: Card) -> Refusal | None:
    if card.is_limited and (refusal := _limit_refusal(player, card)):
        return refusal
    for condition in card.needs:
        if not holds(player.state, player.seat, condition):
            rule = "plots" if card.is_a("plot") else "special-cards"
            if condition.test == "may-do-phase":
                rule = "may-do-must-do"
            return Refusal(rule, f"A player can play {card.name} only if {describe_condition(condition)}.")
    return None


def _limit_refusal(player: PlayerContext, card: Card) -> Refusal | None:
    state, seat, title = player.state, player.seat, card.title or card.name
    if refusal := signature_refusal(player, card):
        return refusal
    if card.for_weapon and not wields(state, seat, card.for_weapon):
        return Refusal(_WEAPONS, f"{card.name} is played only while your {card.for_weapon} is in play.")
    if "once-a-turn" in card.traits and any(state.cards[r].is_a(f'"{title}"') for r in played_this_turn(state, seat)):
        return Refusal("special-cards" if not card.faces else "attack-phase", f"You may play only one {title} a turn.")
    if "hilt" in card.tags and any(_same_hilt(card, state.cards[piece.ref]) for piece in player.own.in_play):
        return Refusal(_WEAPONS, "You may have only one hilt in play, and one more for an off-hand weapon.")
    return hands_refusal(player, card.hands)


def _same_hilt(card: Card, other: Card) -> bool:
    return "hilt" in other.tags and ("off-hand" in card.traits) == ("off-hand" in other.traits)


def signature_refusal(player: PlayerContext, card: Card) -> Refusal | None:
    """This is a Type Two rule. In the other formats, only the deck check asks whose a card is."""
    if "signature" not in card.traits or not card.owners or player.state.rules.format != "type2":
        return None
    persona = fold(player.own.persona or "Generic Immortal").removeprefix("the ")
    names = {persona, *(name for name, members in FACTIONS.items() if persona.removesuffix(" macleod") in members)}
    if any(fold(name).removeprefix("the ") in names or wields(player.state, player.seat, name) for name in card.owners):
        return None
    return Refusal("reserved-and-signature", f"{card.name} is a Signature card, which only {card.owners[0]} may play.")


def hands_refusal(player: PlayerContext, hands: int) -> Refusal | None:
    face_down = sum([player.state.cards[piece.ref].hands for piece in player.own.in_play if piece.sealed])
    if hands and hands_used(player.state, player.seat) + face_down + hands > MOST_HANDS:
        return Refusal(_WEAPONS, f"That takes {counted(hands, 'free hand')}: you may show only two Hand Icons in all.")
    return None


def considered_disarmed(
    player: PlayerContext, card: Card | None = None, face: Face | None = None, text: tuple[Effect, ...] = ()
) -> Clause | None:
    """It is a Restriction, so it can be ignored as one."""
    for clause in player.found("considered disarmed"):
        if not player.ignores("restriction", clause, card, FACE_TAGS[face.kind] if face else None, text):
            return clause
    return None


def weapon_refusal(
    player: PlayerContext, card: Card, face: Face | None, text: tuple[Effect, ...] = ()
) -> Refusal | None:
    weapon = player.own.status.weapon
    considered = considered_disarmed(player, card, face, text) if player.has("considered disarmed") else None
    if (weapon == "ready" and not considered) or not needs_weapon(card, face):
        return None
    if player.may("unarmed") and not card.for_weapon:
        return None
    if considered:
        return Refusal("disarm", f"{card.name} needs a weapon, and you are considered Disarmed{because(considered)}.")
    return Refusal("disarm", f"{card.name} needs a weapon, and yours is {weapon}.")


def has_special_left(player: PlayerContext) -> bool:
    """Whether any Special Card, of whatever kind, might still be played."""
    return player.turn.specials <= player.total("special card limit")


def special_refusal(player: PlayerContext, cards: list[Card]) -> Refusal | None:
    """The turn's first Special Card is the one that the rules allow. Each later one takes a grant that fits it."""
    if player.turn.specials + len(cards) > 1:
        grants = sorted(player.found("special card limit"), key=lambda clause: not clause.effect.only)
        left = [grant.effect.only for grant in grants for _ in range(grant.effect.amount)]
        for card in [*(player.state.cards[ref] for ref in player.turn.played), *cards][1:]:
            fitting = next((kind for kind in left if card.is_a(kind)), None)
            if fitting is None:
                more = f", and then {a_card(left[0])}" if left else ""
                return Refusal("golden-rules", f"You may play only one Special Card a turn{more}.")
            left.remove(fitting)
    for mark in [mark for strike in player.own.chain for mark in strike.marks]:
        if mark.effect.on == "power" and mark.effect.condition and mark.effect.condition.test == "no-special":
            return Refusal("special-cards", f"{mark.name} did what it does only on a turn with no Special Card.")
    return _most_specials_refusal(player, len(cards))


def _most_specials_refusal(player: PlayerContext, more: int) -> Refusal | None:
    for clause in player.found("most special cards"):
        arrived = (player.state.cards[piece.ref] for piece in player.own.in_play if piece.turn == player.turn.number)
        if max(player.turn.specials, sum(card.kind in SPECIALS for card in arrived)) + more > clause.effect.amount:
            most = counted(clause.effect.amount, "Special Card")
            return Refusal("golden-rules", f"You may play or put into play only {most} this turn{because(clause)}.")
    return None


def may_be_put_into_play(player: PlayerContext, card: Card) -> bool:
    barred = (clause for clause in player.found("cards kept out") if card.is_a(clause.effect.what))
    if any(not player.ignores("restriction", clause, card) for clause in barred):
        return False
    return not (card.kind in SPECIALS and _most_specials_refusal(player, 1))
