"""A card or a Persona as plain text, in parts that the terminal and Discord each lay out."""

from collections import Counter
from collections.abc import Sequence

from bot.catalog.card_rulings import is_bugged, rulings_of, rulings_titled
from bot.catalog.cards import ATTACKS, DEFENSES, CardRecord, Kind, squares_of
from bot.catalog.catalog import subtitles
from bot.catalog.errata import deck_title, later_edition, second_edition
from bot.catalog.personas import GENERIC_IMMORTAL, Persona
from bot.catalog.rulings import related_rulings
from bot.judge.entries import RuleEntry, load_rulebook
from bot.render.ruling import TextPart
from bot.text import clip
from bot.vocabulary import ATTRIBUTES, SQUARES

NO_CARD = "No card has a name like that. Check the spelling, or try one word of its title."

_BRIEF = 500
_VERSIONS = 4

# The colours of the printed grids.
GRID_COLOURS: dict[Kind, str] = {
    "attack": "🟥",
    "special attack": "🟨",
    "ranged attack": "🟨",
    "block": "🟦",
    "guard": "🟦",
    "dodge": "🟩",
}
_TRAITS = {"ally": "Ally", "dirty-trick": "Dirty Trick", "martial-arts": "Martial Arts", "standing": "Standing"}
_PRINTED = "Printed text, from the host's card list"
_TAUGHT = "Printed text, as a player gave it"
_SUPPLY = "Supply it from your card with /library add, once for your server."
_LABELS = {
    "automatic": "Automatic: the bot applies all of it.",
    "partial": "Partial: the bot applies some of it.",
    "manual": "Manual.",
}


def type_name(card: CardRecord) -> str:
    """`Basic Attack`, `Ally Situation`. A Plot is a type of its own, whether it stays in play or not."""
    if card.plot:
        return "Plot"
    if card.weapon:
        return f"{card.weapon.title()} Weapon of Choice"
    kinds = " or ".join(kind.title() for kind in (card.kind, card.hybrid) if kind and kind != "unknown")
    words = ["Basic" if card.basic else "", *(name for trait, name in _TRAITS.items() if trait in card.traits), kinds]
    return " ".join(filter(None, words)) or "Kind unknown"


def type_line(card: CardRecord) -> str:
    """`Dodge · Amanda · Series Edition TS-078`."""
    owners = "" if card.kind == "persona" else " / ".join(subtitles(card)) or "Generic"
    fields = (type_name(card), owners, f"{card.set} {card.number}".strip())
    return " · ".join(filter(None, fields))


def card_parts(card: CardRecord, *, emoji: bool = False) -> list[TextPart]:
    parts = [TextPart("", _summary(card)), _printed(card), _approval(card), _erratum(card)]
    gridded = [(card.kind, card.grid), *([(card.hybrid, card.hybrid_grid)] if card.hybrid else [])]
    for kind, grid in gridded:
        heading = f"Grid as {kind}" if card.hybrid else "Grid"
        if grid:
            parts.append(TextPart(heading, draw_grid(grid, GRID_COLOURS.get(kind, "🟪") if emoji else None)))
        elif kind in (*ATTACKS, *DEFENSES):
            parts.append(TextPart(heading, _missing(card) or "Not given."))
    parts += [
        TextPart("Damage", _damage(card)),
        TextPart("Hand Icons", f"{card.hands}, of the two that your cards in play may show." if card.hands else ""),
        *_in_play(card),
        TextPart("In a deck", _deck_rules(card)),
        TextPart("Gems", _gems(card)),
        TextPart("Master Format cost", "" if later_edition(card) and _is_costless(card) else _cost(card)),
        _page(card),
    ]
    return [part for part in parts if part.text]


def brief_parts(versions: Sequence[CardRecord]) -> list[TextPart]:
    """What the cards of one name do, with those that do the same together."""
    alike: dict[str, list[CardRecord]] = {}
    for card in versions:
        text = clip(_summary(card) or card.printed_text, _BRIEF) or "We do not have its text."
        if second_edition(card) and card.page:
            text += f" (Type Two erratum, page {card.page}.{' Its grid is unknown.' if card.lacks_grid else ''})"
        alike.setdefault(f"{text} Erratum: {card.erratum}" if card.erratum else text, []).append(card)
    if len(versions) == 1:
        return [TextPart("", type_line(versions[0])), TextPart("", next(iter(alike)))]
    parts = [TextPart(clip(", ".join(card.full_name for card in cards), 200), text) for text, cards in alike.items()]
    return [*parts[:_VERSIONS], TextPart("", "More cards have this name.")] if len(parts) > _VERSIONS else parts


def rulings_for(card: CardRecord) -> list[RuleEntry]:
    return [entry for entry_id in related_rulings(card) if (entry := load_rulebook().get(entry_id))]


def draw_grid(grid: str, colour: str | None = None) -> str:
    """Three rows of marks, then the squares by name for those who cannot see the marks."""
    squares = squares_of(grid)
    filled, empty, gap = (colour, "⬜", "") if colour else ("#", ".", " ")
    rows = [gap.join(filled if square in squares else empty for square in SQUARES[at : at + 3]) for at in (0, 3, 6)]
    return "\n".join([*rows, "All nine squares" if len(squares) == len(SQUARES) else " ".join(squares)])


def persona_parts(persona: Persona, card: CardRecord | None, own: Sequence[CardRecord]) -> list[TextPart]:
    """`card` is the Persona's card if we have it, and `own` the cards that carry their name."""
    parts = attribute_parts(persona)
    if card:
        heading = "Power, in Type 2" if second_edition(card) else "Power"
        parts += [TextPart(heading, card.summary), _printed(card), _approval(card), _erratum(card)]
        parts += [*_in_play(card), _page(card)]
    elif persona.name != GENERIC_IMMORTAL:
        ruled = any(ruling.whole_text for ruling in rulings_titled(persona.name))
        but = " A Type Two erratum gives the text of a later Persona card of this name." if ruled else ""
        parts.append(TextPart("Power", f"Unknown: we do not have this Persona's text.{but}"))
    by_set: dict[str, list[str]] = {}
    for other in own:
        by_set.setdefault(other.set, []).append(other.name)
    parts += [TextPart(f"Cards in {card_set}", ", ".join(names)) for card_set, names in by_set.items()]
    return [part for part in parts if part.text]


def attribute_parts(persona: Persona) -> list[TextPart]:
    if persona.attributes and persona.points:
        attributes = "\n".join(
            f"{'▰' * value}{'▱' * (9 - value)} {name.title()} {value}: {persona.points[name]} points"
            for name, value in zip(ATTRIBUTES, persona.attributes, strict=True)
        )
    else:
        attributes = "Unknown: the Master Format does not list this Persona."
    if persona.master_limit is not None:
        limit = f"Up to {persona.master_limit}."
    else:
        limit = "None, without a Persona card." if persona.name == GENERIC_IMMORTAL else "Limit unknown."
    totals = ", ".join(f"{count} {gem.title()}" for gem, count in persona.gem_totals)
    gems = [TextPart("Gems that a Type 2 deck may hold", f"{totals}.")] if totals else []
    return [TextPart("Master Format attributes", attributes), TextPart("Master cards", limit), *gems]


def _printed(card: CardRecord) -> TextPart:
    return TextPart(_TAUGHT if card.origin == "library" else _PRINTED, card.printed_text)


def _approval(card: CardRecord) -> TextPart:
    """A library gives a draft the trait of a declared card."""
    approved = "A judge approved it for this server."
    draft = "Not approved: it is your draft, and an opponent can refuse it."
    return TextPart("Library card", (draft if "declared" in card.traits else approved) * (card.origin == "library"))


def _page(card: CardRecord) -> TextPart:
    cited = second_edition(card) and card.page
    return TextPart("Source", f"Type Two erratum, page {card.page}, which prints its whole text." if cited else "")


def _missing(card: CardRecord) -> str:
    if second_edition(card):
        return f"Unknown: the rulebook does not print it. {_SUPPLY}"
    return "Not given. /library add can add it." if card.origin == "library" else ""


def _gems(card: CardRecord) -> str:
    if card.gems is not None:
        return _counted(card.gems)
    if not second_edition(card) or (card.pre_game and card.kind != "persona"):
        return ""
    return "Unknown: the rulebook does not print them. /library add supplies them for your server."


def _is_costless(card: CardRecord) -> bool:
    """The Master Format prices no later card, so that needs no saying on each."""
    return card.icons is None and card.origin != "imported"


def _ruled_whole(card: CardRecord) -> bool:
    return any(ruling.whole_text for ruling in rulings_of(card))


def _summary(card: CardRecord) -> str:
    if card.origin == "costs" and _ruled_whole(card):
        return "Known from the Master Format's icon list, and from a Type One erratum that gives its text."
    return card.summary


def _erratum(card: CardRecord) -> TextPart:
    readings = ["Type One's errata govern First Edition cards"]
    if "title" in card.erratum_changes:
        readings.append("the new title counts for deck limits, and you still list the card by its printed name")
    if "limit" in card.erratum_changes and card.part:
        readings.append("the limit is for each version, not for the title")
    return TextPart("Changed by an erratum", card.erratum and f"{card.erratum}\nOur reading: {'; '.join(readings)}.")


def _in_play(card: CardRecord) -> list[TextPart]:
    return [
        TextPart("Our reading", card.reading),
        TextPart("In a match", f"{_LABELS[card.label]} {card.by_hand}".strip()),
    ]


def _damage(card: CardRecord) -> str:
    if card.damage is None:
        return ""
    return f"{card.damage}, or {card.power_damage} as a Power Blow." if card.power_damage else f"{card.damage}."


def _deck_rules(card: CardRecord) -> str:
    unknown = card.origin == "costs" and not card.limit
    facts = {
        "Its copy limit is unknown, and so is whether it is Reserved.": unknown and not _ruled_whole(card),
        "The deck check does not apply its erratum.": unknown and _ruled_whole(card),
        "Pre-Game.": card.pre_game,
        f"At most {card.limit}.": card.limit is not None,
        f"Only with the {card.for_weapon} Weapon of Choice, and played only while that is in play.": card.for_weapon,
        f"Only with the {card.deck_weapon} Weapon of Choice.": card.deck_weapon,
        f"The deck may hold no {' or '.join(card.deck_bars)}.": card.deck_bars,
        "Bugged, so for Type 2 only.": is_bugged(card),
        "Reserved.": card.reserved,
        "Signature.": card.signature,
        "Dual Subtitled.": len(card.owners) > 1,
        "Counts as a Master card.": card.master,
        f"Counts as {deck_title(card)}, towards the six of a title.": deck_title(card) != card.title,
    }
    return " ".join(text for text, holds in facts.items() if holds)


def _cost(card: CardRecord) -> str:
    if card.pre_game:
        return "Free, as a Pre-Game card."
    cost = "Unknown: the icon list has no line for it." if card.icons is None else _counted(card.icons)
    return f"{cost} The first copy of each basic is free." if card.basic else cost


def _counted(names: Sequence[str]) -> str:
    return (", ".join(f"{count} {name.title()}" for name, count in Counter(names).items()) or "None") + "."
