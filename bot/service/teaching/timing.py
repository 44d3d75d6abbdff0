"""Which target and which time suit an effect on a card of some kind."""

from msgspec.structs import replace

from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord
from bot.catalog.playable import engine_card
from bot.engine.effects.table import verb_of, waits_for_a_hit
from bot.engine.effects.targeting import Targeting
from bot.engine.model.effect import Effect
from bot.engine.model.lasting import changes, timing


def attacks(card: CardRecord) -> bool:
    """Whether the card is an attack, or is played with one."""
    paired = not {"with-attack", "before-attack"}.isdisjoint(card.traits) or _names_its_partner(card, "with-defense")
    return card.kind in ATTACKS or card.hybrid in ATTACKS or paired


def defends(card: CardRecord) -> bool:
    paired = "with-defense" in card.traits or _names_its_partner(card, "with-attack")
    return card.kind in DEFENSES or card.hybrid in DEFENSES or paired


def _names_its_partner(card: CardRecord, unless: str) -> bool:
    return bool(engine_card(card).partner_kind) and unless not in card.traits


def stays(card: CardRecord) -> bool:
    return engine_card(card).stays or "guard" in (card.kind, card.hybrid) or "standing" in card.traits


def lands_on_the_defender(card: CardRecord, effect: Effect) -> bool:
    """Whether text for this attack is done to the player whom it hits. What it ignores is its own affair."""
    own = effect.who == "this" and attacks(card)
    return own and waits_for_a_hit(effect) and not changes(effect, "ignored effects")


def placed(card: CardRecord, effect: Effect, *, who: bool = True, when: bool = True) -> Effect:
    """The effect with the likeliest target, and the likeliest time, for this card."""
    lasts, usual = timing(effect), (effect.span, effect.unit) == (1, "turn")
    if who and usual and ((lasts == "attack" and attacks(card)) or (lasts == "defense" and defends(card))):
        effect = replace(effect, who="this")
    elif who and isinstance(getattr(verb_of(effect), "does", None), Targeting):
        effect = replace(effect, who="either")
    if when and effect.who != "this":
        if lasts in ("player", "attack") and usual and stays(card):
            return replace(effect, on="while")
        if card.pre_game:
            return replace(effect, on="use")
    return effect


def mismatch(card: CardRecord, effect: Effect) -> str:
    """Why the effect can never happen on this card, or nothing."""
    if effect.who == "this" and not (attacks(card) or defends(card)):
        return "the card is no attack or defense, and is not played with one"
    if effect.on == "hit" and not attacks(card):
        return "the card is no attack, and is not played with one"
    if effect.on == "power" and not {card.kind, card.hybrid} & set(ATTACKS):
        return "the card is no attack"
    if effect.on in ("defend", "last") and not defends(card):
        return "the card is no defense, and is not played with one"
    if effect.on == "play" and card.pre_game:
        return "a Pre-Game card starts in play, and is never played"
    if effect.on == "while" and timing(effect) not in ("player", "attack"):
        return "it happens at one moment, so it needs another time"
    if effect.on in ("spend", "give-up", "turn", "expire") and not stays(card):
        return "the card does not stay in play"
    if effect.on == "expire" and not card.lasts:
        return "the card does not say how long it lasts"
    return ""
