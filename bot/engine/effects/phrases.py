"""Effects as short phrases, the same in card data, the notation and `/effect`.

[on TRIGGER] WHO VERB ARGUMENTS [OPTIONS] [per KIND|COUNT] [min N] [max N] [for DURATION] [if CONDITION]
"""

import re
from collections.abc import Iterable
from typing import Any, TypeVar, cast, get_args

from rapidfuzz import process

from bot.engine.effects.table import VERBS, on_attack, options_of, verb_of
from bot.engine.mechanics.conditions import CONDITIONS
from bot.engine.mechanics.results import awaits_result
from bot.engine.model import grid
from bot.engine.model.cards import Card, Trait, safe_name
from bot.engine.model.durations import DURATIONS, Unit
from bot.engine.model.effect import ALL, COUNTS, Condition, Effect, Pile, Trigger, Who
from bot.engine.model.kinds import KINDS, CardType, alternatives
from bot.engine.model.verb import Argument, Verb
from bot.errors import UserError

LONGEST_PHRASE = 300
LARGEST_AMOUNT = 99
PILES: tuple[Pile, ...] = get_args(Pile)

Word = TypeVar("Word", bound=str)

_QUOTED = re.compile(r'(["“][^"”]*["”]|["“].*)')
_TOKEN = re.compile(r'(?:["“][^"”]*["”]|\S)+')
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_SPELLINGS = {
    "remove-from-play": "remove",
    "remove-from-game": "banish",
    "defence": "defense",
    "undodgable": "undodgeable",
}
_KIND = 'kind of card (a "Title" goes in quotes)'
_FROM = {"from": tuple(pile for pile in PILES if pile != "bottom"), "source": ("hand", "exertion")}
_WHOSE, _PRICES = ("opponent",), ("exertion", "ability")
_MOST_MODES = 5
_WHO, _TRIGGERS = get_args(Who), get_args(Trigger)
# A program may also name a card by any type or trait.
_TAGS = (*KINDS, *get_args(CardType), *get_args(Trait))


def parse_effect(phrase: str) -> Effect:
    words = _words(phrase)
    fields: dict[str, Any] = {}
    if words[:1] == ["on"]:
        fields["on"] = _one_of(words[1:], _TRIGGERS, "trigger")
        del words[:2]
    elif words[:1] == ["while"]:
        fields["on"] = words.pop(0)
    if words and words[0] in _WHO:
        fields["who"] = words.pop(0)
    name = _one_of(words, VERBS, "effect")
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
    effect = Effect(name, **fields, **_arguments(name, VERBS[name], words))
    _check_complete(effect)
    return effect


def parse_condition(phrase: str) -> Condition:
    return _condition(_words(phrase))


def check_effect(effect: Effect) -> None:
    """Raises `UserError` for a word that is not in the vocabulary, in an effect that a program built."""
    verb = VERBS[_one_of([effect.verb], VERBS, "effect")]
    _one_of([effect.who], _WHO, "target")
    _one_of([effect.on], _TRIGGERS, "trigger")
    _one_of([effect.unit], DURATIONS, "duration")
    _one_of([effect.zone], ("", *_FROM["from" if "from" in verb.takes else "source"]), "source")
    _one_of([effect.to], ("", *PILES), "zone")
    _one_of([effect.when], ("", "now", "sweep"), "time")
    for kind, words in ((effect.per, COUNTS), (effect.only, ()), (effect.of, _WHOSE), (effect.pay, _PRICES)):
        _check_kind("" if kind in words else kind)
    if "word" in verb.takes:
        _one_of([effect.what], verb.words, f"word for “{effect.verb}”")
    else:
        _check_kind(effect.what)
    if effect.condition:
        _check_condition(effect.condition)
    _check_complete(effect)


def check_card(card: Card) -> None:
    for effect in card.text:
        check_effect(effect)
    for condition in card.needs:
        _check_condition(condition)


def write_effect(effect: Effect) -> str:
    """The phrase that `parse_effect` reads back as the same effect."""
    trigger = {"play": "", "while": "while "}.get(effect.on, f"on {effect.on} ")
    return f"{trigger}{effect.who} {write_from_verb(effect)}"


def write_from_verb(effect: Effect) -> str:
    """The phrase without its trigger and its target."""
    verb = verb_of(effect)
    words = [effect.verb]
    if "signed" in verb.takes:
        words.append(f"{effect.amount:+}")
    elif verb.counted:
        words.append("all" if effect.amount == ALL else str(effect.amount))
    words += [effect.what, grid.write(effect.squares), "random" if effect.random else ""]
    labelled = {
        "from": effect.zone, "to": effect.to, "pay": effect.pay,
        "or-lose": effect.amount or None if "pay" in verb.options else None, "of": effect.of, "only": effect.only,
        "per": effect.per, "min": effect.low, "max": effect.high, "mode": effect.mode or None,
    }  # fmt: skip
    words += ["up-to"] * effect.optional
    words += [f"{label} {value}" for label, value in labelled.items() if value not in ("", None)]
    words.append({"": "", "now": "now", "sweep": "at sweep"}[effect.when])
    if (effect.span, effect.unit) != (1, "turn"):
        words.append(f"for {effect.span} {effect.unit}")
    if effect.condition:
        words.append(f"if {write_condition(effect.condition)}")
    return " ".join(word for word in words if word)


def write_condition(condition: Condition) -> str:
    amount = str(condition.amount) if CONDITIONS[condition.test].takes == "amount" else ""
    return " ".join(filter(None, ("not" * condition.negated, condition.about, condition.test, condition.what, amount)))


def _misused(name: str) -> UserError:
    verb = VERBS[name]
    hints: dict[Argument, str] = {
        "amount": "N", "count": "N", "signed": "+N|-N", "kind": "KIND", "word": "|".join(verb.words),
        "from": "from ZONE", "source": "[from hand|exertion]", "to": "to ZONE" if "to" in verb.needs else "[to ZONE]",
        "squares": "SQUARES", "random": "[random]",
    }  # fmt: skip
    return UserError(f"Write it as “{' '.join([name, *(hints[argument] for argument in verb.takes)])}”.")


def _words(phrase: str) -> list[str]:
    if len(phrase) > LONGEST_PHRASE:
        raise UserError(f"An effect is at most {LONGEST_PHRASE} characters. Split it into several.")
    words = _TOKEN.findall(re.sub("[−–]", "-", phrase))
    words = ["".join(f'"{safe_name(p)}"' if _QUOTED.match(p) else p.lower() for p in _QUOTED.split(w)) for w in words]
    return [_SPELLINGS.get(word, word) for word in words]


def _one_of(words: list[str], known: Iterable[Word], noun: str) -> Word:
    if not words:
        raise UserError(f"The {noun} is missing. Use one such as {', '.join(list(known)[:6])}.")
    for word in known:
        if word == words[0]:
            return word
    close = ", ".join(match for match, _, _ in process.extract(words[0], list(known), limit=3))
    raise UserError(f"There is no {noun} called “{words[0][:40]}”. The closest are {close}.")


def _number(words: list[str], after: str) -> int:
    if not words or not _NUMBER.fullmatch(words[0]) or not 0 <= int(words[0]) <= LARGEST_AMOUNT:
        raise UserError(f"Give a number from 0 to {LARGEST_AMOUNT} after “{after}”.")
    return int(words.pop(0))


def _kind(words: list[str]) -> str:
    found = alternatives(words[0]) if words else ()
    written = "/".join("+".join("non-" * term.negated + term.name for term in terms) for terms in found)
    if not found or written != words[0]:
        return _one_of(words, KINDS, _KIND)
    del words[0]
    return "/".join("+".join("non-" * term.negated + _term(term.name) for term in terms) for terms in found)


def _term(name: str) -> str:
    if name.lstrip("~").startswith('"') and len(name.lstrip("~")) > 2:
        return name
    return name.removesuffix("s") if name.removesuffix("s") in KINDS else _one_of([name], KINDS, _KIND)


def _kind_or(words: list[str], others: Iterable[str]) -> str:
    return words.pop(0) if words and words[0] in others else _kind(words)


def _check_kind(what: str) -> None:
    for terms in alternatives(what):
        for term in terms:
            if not term.name.lstrip("~").startswith('"'):
                _one_of([term.name], _TAGS, _KIND)


def _condition(words: list[str]) -> Condition:
    negated = words[:1] == ["not"] and bool(words.pop(0))
    about = words.pop(0) if words[:1] in (["opponent"], ["either"]) else ""
    test = _one_of(words, CONDITIONS, "condition")
    del words[0]
    takes = CONDITIONS[test].takes
    what = _kind(words) if takes in ("kind", "persona") else ""
    condition = Condition(test, what, _number(words, test) if takes == "amount" else 0, negated, cast(Any, about))
    _check_condition(condition)
    if words:
        raise UserError(f"“{words[0][:40]}” does not belong after the condition “{test}”. Leave it out.")
    return condition


def _check_condition(condition: Condition) -> None:
    rule = CONDITIONS[_one_of([condition.test], CONDITIONS, "condition")]
    _one_of([condition.about], ("", "opponent", "either"), "player")
    if rule.takes == "kind":
        _check_kind(condition.what)
    if rule.secret and condition.about:
        raise UserError(f"“{condition.test}” would tell a secret, so it cannot be asked of the other player.")
    if condition.test in ("die", "with") and (condition.negated or condition.about):
        raise UserError(f"“{condition.test}” takes no “not”, “opponent” or “either” before it.")


def _duration(words: list[str]) -> tuple[int, Unit]:
    span = _number(words, "for") if words and _NUMBER.fullmatch(words[0]) else 1
    unit = _one_of([word.removesuffix("s") for word in words], DURATIONS, "duration")
    if not span or words[1:] not in ([], ["attack"]):
        raise UserError("Write a duration as “for 2 turns”, “for 1 attack”, “for additional” or “for match”.")
    return span, unit


def _arguments(name: str, verb: Verb, words: list[str]) -> dict[str, Any]:
    takes = verb.takes
    found: dict[str, Any] = {}
    while words:
        word = words[0]
        if word in ("min", "max"):
            found["low" if word == "min" else "high"] = _number(words[1:], word)
            del words[:2]
        elif word == "per" and verb.numeric:
            del words[0]
            found["per"] = _kind_or(words, COUNTS)
        elif option := _option(name, words):
            found |= option
        elif word == "from" and ("from" in takes or "source" in takes):
            found["zone"] = _one_of(words[1:], _FROM["from" if "from" in takes else "source"], "source")
            del words[:2]
        elif word == "to" and "to" in takes:
            found["to"] = _one_of(words[1:], PILES, "zone")
            del words[:2]
        elif "squares" in takes and grid.is_square(word):
            found["squares"] = found.get("squares", 0) | grid.of([words.pop(0)])
        elif word == "random" and "random" in takes:
            found["random"] = bool(words.pop(0))
        elif word == "all" and "count" in takes:
            found["amount"] = ALL
            del words[0]
        elif _NUMBER.fullmatch(word) and "amount" not in found and verb.numeric:
            sign = -1 if word[0] == "-" and "signed" in takes else 1
            found["amount"] = sign * _number([word.lstrip("-") if sign < 0 else word], name)
            del words[0]
        elif "word" in takes and "what" not in found:
            found["what"] = _one_of([words.pop(0)], verb.words, f"word for “{name}”")
        elif "kind" in takes and "what" not in found:
            found["what"] = _kind(words)
        else:
            raise _misused(name)
    if verb.counted:
        found.setdefault("amount", verb.default)
    elif "signed" in takes and "amount" not in found:
        raise _misused(name)
    return found


def _option(name: str, words: list[str]) -> dict[str, Any]:
    """Reads the option that the words start with, if they start with one."""
    word, options = words[0], options_of(name)
    if words[:2] == ["at", "sweep"]:
        del words[:2]
        return {"when": "sweep"}
    if word not in ("now", "mode", *options) and not (word == "or-lose" and "pay" in options):
        return {}
    del words[0]
    if word in ("now", "up-to"):
        return {"when": "now"} if word == "now" else {"optional": True}
    if word in ("mode", "or-lose"):
        return {"mode" if word == "mode" else "amount": _number(words, word)}
    return {word: _kind_or(words, {"of": _WHOSE, "pay": _PRICES}.get(word, ()))}


def _check_complete(effect: Effect) -> None:
    # Such text is never carried out step by step.
    stands = effect.on in ("while", "last") or effect.who == "this"
    if stands and (effect.mode or effect.when or awaits_result(effect) or effect.per == "card-over"):
        raise UserError("Only an effect that happens to a player at one moment can have a mode, a time or a result.")
    if not 0 <= effect.mode <= _MOST_MODES:
        raise UserError(f"Number a card's modes from 1 to {_MOST_MODES}.")
    verb, this = verb_of(effect), effect.who == "this"
    # Where the verb acts on the attack itself, no pile is meant.
    at_once = this and effect.on == "play" and on_attack(effect)
    given = {
        "word": effect.what, "squares": effect.squares, "from": effect.zone or at_once,
        "kind": effect.what or "kind" not in verb.needs, "to": effect.to or this or "to" not in verb.needs,
    }  # fmt: skip
    if not all(given.get(argument, True) for argument in verb.takes):
        raise _misused(effect.verb)
