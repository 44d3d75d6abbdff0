"""What the bot will do with a card, in plain sentences, and what an edit changes."""

import re
from collections import Counter

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.engine.effects.phrases import parse_condition, parse_effect
from bot.engine.effects.table import describe
from bot.engine.mechanics.conditions import describe_condition
from bot.engine.model.cards import TRAITS
from bot.engine.model.effect import TRIGGERS, USES, Effect
from bot.render.card import type_name
from bot.service.by_hand.shape import in_words
from bot.service.teaching.kinds import part_of
from bot.service.teaching.lines import Line, is_finished, lines_of
from bot.service.teaching.timing import attacks, lands_on_the_defender, mismatch
from bot.text import counted

WHO = {
    "me": "its player", "opponent": "the opponent", "both": "each player", "either": "either player",
    "this": "this attack or defense",
}  # fmt: skip
WHEN: dict[str, str] = dict(TRIGGERS.items())
_TRAITS: dict[str, str] = dict(TRAITS.items())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def when_words(trigger: str) -> str:
    return WHEN.get(trigger, f"on “{trigger}”")


def effect_sentence(card: CardRecord, effect: Effect) -> str:
    subject, when = WHO.get(effect.who, effect.who), when_words(effect.on)
    if effect.who == "this":
        subject = "the attack" if attacks(card) else "the defense"
        if effect.on == "play" and lands_on_the_defender(card, effect):
            subject, when, effect = "the defender", when_words("hit"), replace(effect, who="opponent")
        elif effect.on == "play":
            return f"{capital(describe(effect, subject))}."
    if effect.on in USES:
        when += f", up to {effect.high} times a turn" if (effect.high or 1) > 1 else ", once a turn"
    when += f", as choice {effect.mode}" if effect.mode else ""
    return f"{capital(when)}, {re.sub('^Each ', 'each ', describe(effect, subject))}."


def effect_label(card: CardRecord, effect: Effect) -> str:
    """For a menu, which a phone cuts short: what happens comes before when."""
    text, when = effect_sentence(card, effect), capital(when_words(effect.on))
    if effect.who == "this" or not text.startswith(when):
        return text
    does = capital(describe(effect, WHO.get(effect.who, effect.who)))
    return does if effect.on == "play" else f"{does} ({when_words(effect.on)})"


def sentence(card: CardRecord, line: Line) -> str:
    match line.part:
        case "effect":
            return effect_sentence(card, parse_effect(line.phrase))
        case "need":
            return f"A player can play it only if {describe_condition(parse_condition(line.phrase))}."
        case "trait":
            return f"It {_TRAITS.get(line.phrase, f'has the trait “{line.phrase}”')}."
        case "lasts":
            count, _, unit = line.phrase.partition(" ")
            whose = "the opponent's turns" if unit.startswith("turn") else "its player's defenses"
            return f"It leaves play after {count} of {whose}."


def warning(card: CardRecord, line: Line) -> str:
    reason = mismatch(card, parse_effect(line.phrase)) if line.part == "effect" else ""
    return reason and f"This will not happen, as {reason}."


def automation(card: CardRecord) -> str:
    """How much of the card the bot applies, by its author's word."""
    if card.label == "automatic":
        return "Automatic: " + ("the bot applies all of it." if lines_of(card) else "it has no text to apply.")
    if not is_finished(card):
        return f"{capital(card.label)}, until its author says that this is all that it does."
    some = "the bot applies only the lines above" if card.label == "partial" else "the bot applies none of its text"
    return f"{capital(card.label)}: {some}. {card.by_hand}"


def gem_words(card: CardRecord) -> str:
    gems = Counter(card.gems or ())
    return "not given" if card.gems is None else ", ".join(f"{n} {gem.title()}" for gem, n in gems.items()) or "none"


def facts(card: CardRecord) -> dict[str, str]:
    """All that is printed on the card but for its text, by heading."""
    halves = [part_of(card), *([part_of(card, second=True)] if card.hybrid else [])]
    kinds = [] if halves[0].is_gridded and not card.plot else [type_name(card)]
    kinds = [f"{capital(card.weapon)} Weapon of Choice"] if card.weapon else kinds
    kinds += [in_words((half,)) for half in halves if half.is_gridded]
    marks = {
        "Reserved": card.reserved, "Signature": card.signature, "Basic": card.basic,
        "Pre-Game": card.pre_game and card.kind not in ("persona", "pre-game"),
        counted(card.hands, "Hand Icon"): card.hands,
    }  # fmt: skip
    owners = () if card.owners == (card.title,) and card.kind == "persona" else card.owners
    return {
        "Kind": " or ".join(kinds),
        "Subtitle": " / ".join(filter(None, (*owners, card.for_weapon))),
        "Limit": "" if card.limit is None else str(card.limit),
        "Ratings" if card.kind == "persona" else "Gems": gem_words(card),
        "Marks": ", ".join(name for name, holds in marks.items() if holds),
    }


# The fields that `facts`, the lines and `automation` show, and those that are the library's own.
_SHOWN = frozenset((
    "id", "origin", "kind", "grid", "hybrid", "hybrid_grid", "damage", "power_damage", "plot", "weapon", "owners",
    "for_weapon", "limit", "gems", "reserved", "signature", "basic", "pre_game", "hands", "effects", "needs", "traits",
    "lasts", "label", "by_hand", "printed_text", "title", "set",
))  # fmt: skip


def other_facts(card: CardRecord) -> dict[str, str]:
    """Whatever else a file or the rulebook gave the card, so that a judge approves nothing unseen."""
    blank = CardRecord(id="", title="", set="", kind="unknown")
    names = (name for name in card.__struct_fields__ if name not in _SHOWN)
    given = {name: value for name in names if (value := getattr(card, name)) != getattr(blank, name)}
    return {
        capital(name.replace("_", " ")): ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        for name, value in given.items()
    }


def changes(old: CardRecord, new: CardRecord) -> list[str]:
    def described(card: CardRecord) -> dict[str, str]:
        texts = {"Title": card.title, "Printed text": card.printed_text, "In a match": automation(card)}
        return facts(card) | other_facts(card) | texts

    before, after = described(old), described(new)
    return [
        *(
            f"{name}: {before.get(name) or 'none'} → {after.get(name) or 'none'}"
            for name in before | after
            if before.get(name) != after.get(name)
        ),
        *(f"Removed: {sentence(old, line)}" for line in lines_of(old) if line not in lines_of(new)),
        *(f"Added: {sentence(new, line)}" for line in lines_of(new) if line not in lines_of(old)),
    ]
