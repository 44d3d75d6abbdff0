"""Which rule entries bear on a card."""

from bot.catalog.cards import CardRecord, Kind

_BY_KIND: dict[Kind, tuple[str, ...]] = {
    "attack": ("attack-phase", "attack-damage"),
    "special attack": ("special-attacks",),
    "ranged attack": ("ranged-attacks", "special-attacks"),
    "block": ("defense-phase", "just-blocked-vs-blocked-this-turn"),
    "guard": ("guards",),
    "dodge": ("dodges",),
    "event": ("special-cards",),
    "situation": ("special-cards",),
    "object": ("special-cards",),
    "location": ("special-cards",),
    "edge": ("edge-cards",),
    "illusion": ("illusions",),
    "wound": ("wounds",),
    "persona": ("pre-game-cards", "master-attributes"),
    "pre-game": ("pre-game-cards",),
    "unknown": ("master-attribute-points",),
}
# The entries that a card's text can call on, the most particular first, each with the traits and other words that
# do so. A verb names its own entry.
_BY_WORD = {
    "head-shot": "", "power-blow": "free-power-blow safe-power-blow", "power-block": "free-power-block",
    "hidden-attacks": "see-hidden safe-power-blow", "cannot-be-blocked-or-dodged": "", "prevention-vs-restriction": "",
    "attack-phase": "", "losing-an-attack": "in-place", "just-blocked-vs-blocked-this-turn": "just-blocked",
    "attack-resolution": "", "hard-exertions": "extra-card", "countering": "", "triggers": "spend", "disarm": "",
    "removed-from-game-vs-play": "", "damage-vs-ability-loss": "damaging", "ability-and-hand-size": "",
    "may-do-must-do": "", "ranged-attacks": "ranged", "guards": "standing", "plots": "plot", "costs": "", "winning": "",
    "allies": "ally", "dirty-tricks": "dirty-trick", "martial-arts": "martial-arts",
}  # fmt: skip


def related_rulings(card: CardRecord) -> list[str]:
    """Entry ids, the most particular first."""
    from bot.engine.effects.table import VERBS  # looking up a rule need not load the engine

    facts = {
        "plots": card.plot,
        "deck-construction": not {"limit", "title"}.isdisjoint(card.erratum_changes),
        "grid-and-basic-cards": card.basic,
        "hybrid-gridded-cards": card.hybrid is not None,
        "weapons-and-hand-icons": bool(card.weapon or card.hands or card.for_weapon or card.deck_weapon),
        "dual-subtitled-cards": len(card.owners) > 1,
        "reserved-and-signature": card.reserved or card.signature,
    }
    words = {*" ".join(card.effects).split(), *card.traits}
    by_verb = sorted({VERBS[word].entry for word in words if word in VERBS} - {""})
    by_word = [entry for entry, calls in _BY_WORD.items() if entry in by_verb or not words.isdisjoint(calls.split())]
    by_fact = [entry for entry, holds in facts.items() if holds]
    return list(dict.fromkeys([*by_word, *by_verb, *_BY_KIND[card.kind], *by_fact]))
