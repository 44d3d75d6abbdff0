"""What an author can pick for a line of a card. Every list comes from the engine's tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, get_args

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.engine.effects.phrases import LARGEST_AMOUNT, parse_condition, parse_effect, write_condition, write_effect
from bot.engine.effects.table import takes_a_duration, verb_of
from bot.engine.mechanics.conditions import CONDITIONS
from bot.engine.model.cards import Trait, safe_name
from bot.engine.model.durations import DURATIONS, describe_duration
from bot.engine.model.effect import ALL, Effect, Trigger, Who
from bot.engine.model.kinds import KINDS, a_card
from bot.errors import UserError
from bot.service.teaching.kinds import KIND_TRAITS
from bot.service.teaching.lines import Line, lines_of
from bot.service.teaching.preview import WHO, capital, sentence, when_words
from bot.service.teaching.timing import mismatch, stays

# Labels by value.
Options = dict[str, str]

ALWAYS = "always"
# These come from the card's kind, from its marks or from the library, and are not picked.
_NOT_PICKED = KIND_TRAITS | {"basic", "plot", "signature", "declared"}
_LONGEST_SPAN = 3
_LARGEST_PICKED = 15


def targets(card: CardRecord, effect: Effect) -> Options:
    return {who: capital(WHO.get(who, who)) for who in _suiting(card, effect, "who", get_args(Who))}


def times(card: CardRecord, effect: Effect) -> Options:
    return {on: capital(when_words(on)) for on in _suiting(card, effect, "on", get_args(Trigger))}


def durations(effect: Effect) -> Options:
    """Each value is as the notation has it after `for`."""
    if not takes_a_duration(effect.verb) or effect.who == "this" or effect.on == "while":
        return {}
    return {
        f"{span} {unit}": capital(describe_duration(unit, span).strip(" ,")) or "For that player's current or next turn"
        for unit, duration in DURATIONS.items()
        for span in range(1, _LONGEST_SPAN + 1 if duration.several else 2)
    }


def conditions() -> Options:
    return {test: capital(rule.says.format_map(_Blanks())) for test, rule in CONDITIONS.items()}


def is_whole(test: str) -> bool:
    """Whether the condition needs nothing after its name."""
    return bool(_condition(test))


def arguments(test: str) -> Options:
    """The condition's whole phrases, with each kind of card or each small number that it can take."""
    labels = {kind: capital(a_card(kind)) for kind in KINDS} | {str(n): str(n) for n in range(1, _LARGEST_PICKED + 1)}
    if any(name == test and rule.takes == "persona" for name, rule in CONDITIONS.items()):
        return {}
    return {phrase: label for word, label in labels.items() if (phrase := _condition(f"{test} {word}"))}


def typed_condition(test: str, typed: str) -> str:
    """The condition with what was typed after it: a number, a kind, or else a title or a name."""
    found = _condition(f"{test} {typed}") or _condition(f'{test} "{safe_name(typed)}"')
    return found or write_condition(parse_condition(f"{test} {typed}"))


def rules_of_play(card: CardRecord) -> list[Line]:
    """The traits that the card could gain, and how long it could last."""
    lines = [Line("trait", trait) for trait in get_args(Trait) if trait not in _NOT_PICKED]
    spans = [f"{n} {unit}" for unit in ("turns", "defenses") for n in range(1, 6)] if stays(card) else []
    return [line for line in (*lines, *(Line("lasts", span) for span in spans)) if line not in lines_of(card)]


def line_options(card: CardRecord, lines: Iterable[Line]) -> Options:
    return {f"{line.part} {line.phrase}": sentence(card, line) for line in lines}


def read_line(value: str) -> Line:
    """The reverse of `line_options`. The library checks traits and durations as it saves the card."""
    part, _, phrase = value.partition(" ")
    match part:
        case "effect":
            return Line("effect", write_effect(parse_effect(phrase)))
        case "need":
            return Line("need", write_condition(parse_condition(phrase)))
        case "trait" if phrase not in _NOT_PICKED:
            return Line("trait", phrase)
        case "lasts":
            return Line("lasts", phrase)
    raise UserError("Pick one of the lines that are offered.")


def changed(effect: Effect, part: str, value: str) -> Line:
    """The effect with another target (`who`), time (`when`), duration (`for`) or condition (`if`), or with 1 more."""
    match part:
        case "who" if value in get_args(Who):
            effect = _with(effect, "who", value)
        case "when" if value in get_args(Trigger):
            effect = _with(effect, "on", value)
        case "for" if value in durations(effect):
            span, unit = value.split()
            effect = _with(replace(effect, span=int(span)), "unit", unit)
        case "if":
            effect = replace(effect, condition=None if value == ALWAYS else parse_condition(value))
        case "more" | "less" if verb_of(effect).numeric:
            least = -LARGEST_AMOUNT if "signed" in verb_of(effect).takes else 0
            amount = 1 if effect.amount == ALL else effect.amount + (1 if part == "more" else -1)
            effect = replace(effect, amount=max(least, min(amount, LARGEST_AMOUNT)))
        case _:
            raise UserError("Pick one of the choices that are offered.")
    return read_line(f"effect {write_effect(effect)}")


class _Blanks(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return "…"


def _with(effect: Effect, field: str, value: Any) -> Effect:
    return replace(effect, **{field: value})


def _suiting(card: CardRecord, effect: Effect, field: str, values: Iterable[str]) -> Iterator[str]:
    """The values with which the effect can happen. If it cannot as it stands, all that the notation takes."""
    for value in values:
        with suppress(UserError):
            other = parse_effect(write_effect(_with(effect, field, value)))
            if not mismatch(card, other) or mismatch(card, other) == mismatch(card, effect):
                yield value


def _condition(phrase: str) -> str:
    try:
        return write_condition(parse_condition(phrase))
    except UserError:
        return ""
