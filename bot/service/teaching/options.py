"""What an author can pick for a line of a card. Every list comes from the engine's tables."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, get_args

from msgspec.structs import replace

from bot.catalog.cards import CardRecord
from bot.engine.effects.phrases import (
    LARGEST_AMOUNT,
    PILES,
    parse_condition,
    parse_effect,
    write_condition,
    write_effect,
)
from bot.engine.effects.table import takes_a_duration, verb_of
from bot.engine.mechanics.conditions import CONDITIONS, describe_condition
from bot.engine.mechanics.results import awaits_result
from bot.engine.model.cards import Trait, safe_name
from bot.engine.model.durations import DURATIONS, describe_duration
from bot.engine.model.effect import ALL, COUNTS, USES, Condition, Effect, Trigger, Who
from bot.engine.model.kinds import KINDS, a_card, noun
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
_ABOUT = ("", "opponent", "either")
_PILES = {pile: pile for pile in PILES}
_ASPECTS = {
    "what": "Which card, or which thing", "amount": "How many", "zone": "From where", "to": "To where",
    "only": "For which cards only", "of": "Whose effects", "pay": "The price", "per": "For each of what",
    "high": "Its maximum", "random": "Picked, or at random", "optional": "Up to so many",
    "mode": "As one of several choices", "when": "At once, or at the next Sweep",
}  # fmt: skip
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


def aspects(effect: Effect) -> Options:
    """What else a phrase can say of this effect, by the field that holds it."""
    return {field: name for field, name in _ASPECTS.items() if len(_values(effect, field)) > 1}


def aspect_values(effect: Effect, field: str) -> Options:
    return {value: capital(label) for value, (label, _) in _values(effect, field).items()}


def takes_a_title(effect: Effect, field: str) -> bool:
    return any(value in KINDS for value in _values(effect, field)) and not (field == "what" and verb_of(effect).words)


def variants(condition: Condition) -> Options:
    """The condition and its opposite, about each player that it may be asked of."""
    phrase = write_condition(replace(condition, negated=False, about=""))
    found = (_condition(f"{negation} {about} {phrase}") for about in _ABOUT for negation in ("", "not"))
    return {one: capital(f"only if {describe_condition(parse_condition(one))}") for one in found if one}


def conditions(*, need: bool) -> Options:
    """The result of an earlier effect cannot be a need, and only a need can name a card's partner."""
    return {
        test: capital(rule.says.format_map(_Blanks()))
        for test, rule in CONDITIONS.items()
        if not (awaits_result(Effect("draw", condition=Condition(test))) if need else test == "with")
    }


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
    """The effect with another target (`who`), time (`on`), duration (`for`), condition (`if`), amount or aspect."""
    match part:
        case "who" if value in get_args(Who):
            effect = _with(effect, "who", value)
        case "on" if value in get_args(Trigger):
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
        case _ if value in _values(effect, part):
            effect = _values(effect, part)[value][1]
        case _ if takes_a_title(effect, part):
            effect = _with(effect, part, parse_condition(typed_condition("has", value)).what)
        case _:
            raise UserError("Pick one of the choices that are offered.")
    return read_line(f"effect {write_effect(effect)}")


class _Blanks(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return "…"


def _with(effect: Effect, field: str, value: Any) -> Effect:
    return replace(effect, **{field: value})


def _values(effect: Effect, field: str) -> dict[str, tuple[str, Effect]]:
    """Each value that the notation takes for this aspect, with its label and the effect that has it."""
    verb, kinds = verb_of(effect), {kind: a_card(kind) for kind in KINDS}
    counts = {n: str(n) for n in range(1, _LARGEST_PICKED + 1)}
    labels: dict[str, dict[Any, str]] = {
        "what": dict(verb.words) or ({"": "any card"} | kinds if "kind" in verb.takes else {}),
        "amount": counts | ({ALL: "all"} if "count" in verb.takes else {}) if verb.counted else {},
        "zone": {"": "anywhere", "exertion": "an Exertion"} | _PILES,
        "to": {"": "where it usually goes"} | _PILES,
        "only": {"": "any card"} | kinds,
        "of": {"": "anyone's", "opponent": "the opponent's"} | kinds,
        "pay": {"": "a card of the same kind", "exertion": "an Exertion", "ability": "Ability"} | kinds,
        "per": {"": "once"}
        | {str(count): words for count, words in COUNTS.items()}
        | {kind: f"{noun(kind)} in play" for kind in KINDS},
        "high": {None: "no maximum"} | counts if verb.numeric or effect.on in USES else {},
        "random": {False: "picked", True: "at random"},
        "optional": {False: "exactly so many", True: "up to so many"},
        "mode": {0: "it always happens"} | {n: f"it is choice {n}" for n in counts},
        "when": {"": "as usual", "now": "at once, even in the opponent's turn", "sweep": "at the next Sweep"},
    }
    found = {}
    for value, label in labels.get(field, {}).items():
        with suppress(UserError):
            if (other := parse_effect(write_effect(wanted := _with(effect, field, value)))) == wanted:
                found[str(value) or "-"] = label, other
    return found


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
