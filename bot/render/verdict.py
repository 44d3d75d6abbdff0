"""A verdict, and the cards that a question names, as plain text in parts."""

from collections.abc import Sequence

from bot.catalog.card_rulings import is_text_of
from bot.catalog.errata import second_edition
from bot.catalog.ruling_search import Ruled
from bot.judge.answer import EntryResult, Result
from bot.judge.verdicts.named import Named
from bot.judge.verdicts.verdict import Verdict
from bot.render.card import GRID_COLOURS, attribute_parts, brief_parts, draw_grid, type_name
from bot.render.card_rulings import merged_parts, what_we_lack
from bot.render.ruling import TextPart, cite, lead, override_parts, reading_parts
from bot.text import clip

READ_AS = "I read this as…"
GENERAL_RULE = "General rule, which a card's text overrides"
_BESIDE_A_VERDICT = 1300  # Characters for the cards, so that the working and the rule fit one message too.
_ALONE = 2200
_LEAST_PART = 120
_LONGEST_QUOTE = 900
_LONGEST_READING = 600


def headline(verdict: Verdict, rule: Result | None) -> str:
    """The engine plays by the rules that it ships with, so a text that may override them is announced."""
    overridden = isinstance(rule, EntryResult) and rule.overrides and verdict.decided
    return (verdict.finding.headline or "No verdict") + (", unless the ruling below differs" if overridden else "")


def verdict_parts(verdict: Verdict, named: Sequence[Named], rule: Result | None, *, emoji: bool) -> list[TextPart]:
    """What goes under the headline: the cards, the working, the reading and the rule."""
    finding = verdict.finding
    parts = [
        *named_parts(named, _BESIDE_A_VERDICT, rulings=False),
        TextPart("Why" if named else "", " ".join(finding.reasons)),
    ]
    if isinstance(rule, EntryResult):
        parts += override_parts(rule.overrides)
    for grid in finding.grids:
        colour = GRID_COLOURS.get(grid.kind) if emoji else None
        parts.append(TextPart(grid.name[:1].upper() + grid.name[1:], draw_grid(" ".join(grid.squares), colour)))
    parts.append(TextPart(READ_AS, clip(verdict.read_as, _LONGEST_READING)))
    if isinstance(rule, EntryResult):
        parts += _rule_parts("Rule", rule)
    return [part for part in parts if part.text]


def about_cards_parts(named: Sequence[Named], verdict: Verdict | None, rule: Result | None) -> list[TextPart]:
    """For a question that names cards and has no verdict."""
    parts = [*named_parts(named, _ALONE, rulings=True), *no_verdict_parts(verdict)]
    if isinstance(rule, EntryResult):
        parts += [*override_parts(rule.overrides), *_rule_parts(GENERAL_RULE, rule)]
    elif rule:
        first, *place = lead(rule)
        kind = "House ruling" if rule.kind == "house" else "Official text"
        parts += [TextPart(f"{kind}: {rule.title}", clip(first.text, _LONGEST_QUOTE)), *place]
    return parts


def no_verdict_parts(verdict: Verdict | None) -> list[TextPart]:
    return [TextPart("No verdict", " ".join(verdict.finding.reasons))] if verdict else []


def _rule_parts(heading: str, rule: EntryResult) -> list[TextPart]:
    entry = rule.entry
    reading = entry.reading(entry if rule.point is None else entry.points[rule.point])
    source = TextPart("Source", cite(entry.sources[0]), is_source=True)
    return [TextPart(f"{heading}: {entry.title}", rule.rule), *reading_parts(reading), source]


def named_parts(named: Sequence[Named], room: int, *, rulings: bool) -> list[TextPart]:
    """Each card has an equal share of the room. What does not fit is on the card's own page."""
    return [part for one in named for part in _within(_parts_of(one, rulings), room // len(named))]


def _parts_of(named: Named, with_rulings: bool) -> list[TextPart]:
    untold = [one for one in named.rulings if not any(is_text_of(one, card) for card in named.cards)]
    rulings = merged_parts(untold, named.cards) if with_rulings or not named.cards else []
    if named.persona and not named.cards:
        attributes = attribute_parts(named.persona)[:1] if with_rulings and not named.persona.later else []
        power = "power" if named.persona.later else "First Edition power"
        return [
            TextPart(named.title, f"We do not have the text of this Persona's {power}."),
            *attributes,
            *rulings[: 2 * with_rulings],
        ]
    if not named.cards:
        return [TextPart(named.title, what_we_lack(Ruled(named.title, named.rulings, True, "", [], []))), *rulings]
    parts = brief_parts(named.cards)
    if len(named.cards) == 1 or len(parts) == 1:
        card = named.cards[0]
        edition = f", {card.set}" if second_edition(card) else ""
        parts = [TextPart(f"{card.name} ({type_name(card)}{edition})", parts[-1].text)]
    readings = dict.fromkeys(card.reading for card in named.cards if card.reading)
    return [*parts, *rulings, *(reading_parts(*readings) if len(readings) == 1 else [])]


def _within(parts: list[TextPart], room: int) -> list[TextPart]:
    kept: list[TextPart] = []
    for part in parts:
        left = room - len(part.heading)
        if kept and left < min(len(part.text), _LEAST_PART):
            break
        kept.append(part._replace(text=clip(part.text, max(left, _LEAST_PART))))
        room -= kept[-1].size
    return kept
