"""Effects as short phrases, the same in card data, the notation and `/effect`.

[on TRIGGER] WHO VERB ARGUMENTS [per KIND] [min N] [max N] [for DURATION] [if CONDITION]
"""

import re
from typing import Any, get_args

from rapidfuzz import process

from bot.engine.model import grid
from bot.engine.model.cards import safe_name
from bot.engine.model.effect import ALL, CONDITIONS, KINDS, VERBS, ZONES, Condition, Effect, Trigger, Unit, Verb, Who
from bot.errors import UserError

LONGEST_PHRASE = 300
LARGEST_AMOUNT = 99

_TOKEN = re.compile(r'["“][^"”]*["”]|\S+')
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_SPELLINGS = {
    "remove-from-play": "remove",
    "remove-from-game": "banish",
    "defence": "defense",
    "undodgable": "undodgeable",
}


def parse_effect(phrase: str) -> Effect:
    words = _words(phrase)
    fields: dict[str, Any] = {}
    if words[:1] == ["on"]:
        fields["on"] = _one_of(words[1:], get_args(Trigger), "trigger")
        del words[:2]
    elif words[:1] == ["while"]:
        fields["on"] = words.pop(0)
    if words and words[0] in get_args(Who):
        fields["who"] = words.pop(0)
    name = _one_of(words, tuple(VERBS), "effect")
    del words[0]
    if name == "damage" and words and words[0][0] in "+-":
        name = "attack-damage"
    if "if" in words:
        at = words.index("if")
        fields["condition"], words = _condition(words[at + 1 :]), words[:at]
    if "for" in words:
        at = words.index("for")
        fields["span"], fields["unit"] = _duration(words[at + 1 :])
        del words[at:]
    return Effect(name, **fields, **_arguments(name, VERBS[name], words, on_attack=fields.get("who") == "this"))


def parse_condition(phrase: str) -> Condition:
    return _condition(_words(phrase))


def write_effect(effect: Effect) -> str:
    """The phrase that `parse_effect` reads back as the same effect."""
    trigger = {"play": "", "while": "while "}.get(effect.on, f"on {effect.on} ")
    return f"{trigger}{effect.who} {write_deed(effect)}"


def write_deed(effect: Effect) -> str:
    """The phrase from its verb on."""
    takes = VERBS[effect.verb].takes.split()
    words = [effect.verb]
    if "signed" in takes:
        words.append(f"{effect.amount:+}")
    elif "n" in takes:
        words.append("all" if effect.amount == ALL else str(effect.amount))
    words += [effect.what, grid.write(effect.squares), "random" if effect.random else ""]
    labelled = {"from": effect.zone, "to": effect.to, "per": effect.per, "min": effect.low, "max": effect.high}
    words += [f"{label} {value}" for label, value in labelled.items() if value not in ("", None)]
    if (effect.span, effect.unit) != (1, "turn"):
        words.append(f"for {effect.span} {effect.unit}")
    if effect.condition:
        words.append(f"if {write_condition(effect.condition)}")
    return " ".join(word for word in words if word)


def write_condition(condition: Condition) -> str:
    return " ".join(word for word in (condition.test, condition.what, str(condition.amount or "")) if word)


def usage(name: str) -> str:
    """How to write that verb, as a hint."""
    verb = VERBS[name]
    hints = {
        "n": "N", "signed": "+N|-N", "kind": "KIND", "from": "from ZONE", "source": "[from hand|exertion]",
        "to": "to ZONE" if name == "move" else "[to ZONE]", "squares": "SQUARES", "random": "[random]",
        "word": "|".join(verb.words),
    }  # fmt: skip
    return " ".join([name, *(hints[part] for part in verb.takes.split())])


def _words(phrase: str) -> list[str]:
    if len(phrase) > LONGEST_PHRASE:
        raise UserError(f"An effect is at most {LONGEST_PHRASE} characters. Split it into several.")
    words = _TOKEN.findall(re.sub("[−–]", "-", phrase))
    return [f'"{safe_name(w)}"' if w[0] in '"“' else _SPELLINGS.get(w.lower(), w.lower()) for w in words]


def _one_of(words: list[str], known: tuple[str, ...], noun: str) -> str:
    if words and words[0] in known:
        return words[0]
    if not words:
        raise UserError(f"The {noun} is missing. Use one such as {', '.join(known[:6])}.")
    close = ", ".join(match for match, _, _ in process.extract(words[0], known, limit=3))
    raise UserError(f"There is no {noun} called “{words[0][:40]}”. The closest are {close}.")


def _number(words: list[str], after: str) -> int:
    if not words or not _NUMBER.fullmatch(words[0]) or not 0 <= int(words[0]) <= LARGEST_AMOUNT:
        raise UserError(f"Give a number from 0 to {LARGEST_AMOUNT} after “{after}”.")
    return int(words.pop(0))


def _kind(words: list[str]) -> str:
    if words and words[0].startswith('"') and len(words[0]) > 2:
        return words.pop(0)
    if words and words[0].removesuffix("s") in KINDS:
        return words.pop(0).removesuffix("s")
    return _one_of(words, KINDS, 'kind of card (a "Title" goes in quotes)')


def _condition(words: list[str]) -> Condition:
    test = _one_of(words, tuple(CONDITIONS), "condition")
    del words[0]
    says = CONDITIONS[test]
    condition = Condition(test, _kind(words) if "{what}" in says else "", _number(words, test) if "{n}" in says else 0)
    if words:
        raise UserError(f"“{words[0][:40]}” does not belong after the condition “{test}”. Leave it out.")
    return condition


def _duration(words: list[str]) -> tuple[int, str]:
    span = _number(words, "for") if words and _NUMBER.fullmatch(words[0]) else 1
    unit = _one_of([word.removesuffix("s") for word in words], get_args(Unit), "duration")
    if not span or words[1:] not in ([], ["attack"]):
        raise UserError("Write a duration as “for 2 turns”, “for 1 attack”, “for additional” or “for match”.")
    return span, unit


def _arguments(name: str, verb: Verb, words: list[str], on_attack: bool) -> dict[str, Any]:
    takes = verb.takes.split()
    found: dict[str, Any] = {}
    wrong = UserError(f"Write it as “{usage(name)}”.")
    while words:
        word = words[0]
        if word in ("min", "max"):
            found["low" if word == "min" else "high"] = _number(words[1:], word)
            del words[:2]
        elif word == "per" and ("n" in takes or "signed" in takes):
            del words[0]
            found["per"] = _kind(words)
        elif word == "from" and ("from" in takes or "source" in takes):
            found["zone"] = _one_of(words[1:], ZONES[:5] if "from" in takes else ("hand", "exertion"), "source")
            del words[:2]
        elif word == "to" and "to" in takes:
            found["to"] = _one_of(words[1:], ZONES, "zone")
            del words[:2]
        elif "squares" in takes and grid.is_square(word):
            found["squares"] = found.get("squares", 0) | grid.of([words.pop(0)])
        elif word == "random" and "random" in takes:
            found["random"] = bool(words.pop(0))
        elif word == "all" and "n" in takes and ("kind" in takes or name in ("reveal", "reduce-pending")):
            found["amount"] = ALL
            del words[0]
        elif _NUMBER.fullmatch(word) and "amount" not in found and ("n" in takes or "signed" in takes):
            sign = -1 if word[0] == "-" and "signed" in takes else 1
            found["amount"] = sign * _number([word.lstrip("-") if sign < 0 else word], name)
            del words[0]
        elif "word" in takes and "what" not in found:
            found["what"] = _one_of([words.pop(0)], verb.words, f"word for “{name}”")
        elif "kind" in takes and "what" not in found:
            found["what"] = _kind(words)
        else:
            raise wrong
    if "n" in takes:
        found.setdefault("amount", {"reveal": ALL, "soft-exert": 5}.get(name, 1))
    needed = {"signed": "amount", "word": "what", "squares": "squares", "from": "zone"}
    if not on_attack or "from" not in takes:
        if any(field not in found for part, field in needed.items() if part in takes):
            raise wrong
        if (name == "move" and "to" not in found) or (name in ("restrict", "cost") and "what" not in found):
            raise wrong
    return found
