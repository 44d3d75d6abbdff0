"""What a card's own text says: a figure in it, or its kind."""

from bot.catalog.playable import engine_card
from bot.engine.effects.table import verb_name
from bot.engine.model.effect import ALL
from bot.judge.verdicts.facts import Facts, Impossible, NoVerdict
from bot.judge.verdicts.verdict import Finding
from bot.text import counted

_VERBS = {
    "draw": ("draw", "cycle"),
    "look": ("arrange", "sift", "reveal"),
    "discard": ("discard", "cycle"),
    "exertion": ("exert-attacks", "may-exert-attacks", "set-exertion-size"),
    "burn": ("burn",),
    "heal": ("heal",),
    "lose": ("lose",),
}
_TAGS = {"special attack": "special-attack", "ranged attack": "ranged", "dirty trick": "dirty-trick"}


def decide_card(facts: Facts) -> Finding:
    ((_, (record, *_)),) = facts.deck.entries
    card, what = engine_card(record), facts.ask.what
    if facts.ask.topic == "card kind":
        if record.plot and what in ("event", "situation"):
            raise NoVerdict("")
        return Finding("", card.is_a(_TAGS.get(what, what)))
    if what == "hidden":
        unit, figures = (
            "attack",
            {effect.span for effect in card.text if verb_name(effect) == "hide" and effect.on != "while"},
        )
    elif what in ("turns", "defenses"):
        unit = what.removesuffix("s")
        figures = {effect.span for effect in card.text if effect.unit == unit and effect.span > 1}
        figures |= {card.lasts} if card.lasts and card.lasts_unit == unit else set()
    else:
        unit = "card"
        effects = [effect for effect in card.text if verb_name(effect) in _VERBS[what]]
        figures = {ALL if effect.condition or effect.per else effect.amount for effect in effects}
    if len(figures) != 1 or ALL in figures:
        raise Impossible("") if record.plot else NoVerdict("")  # Only a Plot's last part has its effect.
    (figure,) = figures
    return Finding(f"{figure} Ability" if what in ("heal", "lose") else counted(figure, unit), number=figure)
